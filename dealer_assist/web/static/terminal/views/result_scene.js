// The felt for a round that the ledger has ended: just now, in a replay, or after an amendment.

import { classes, h } from "../dom.js";
import { phase } from "../model/state.js";
import { BANK, capital } from "../words.js";
import { cardFace, fit } from "./parts.js";
import { bankTitle, betDetail, handsView, idleSeat, namesView, seatFrame } from "./seat.js";

const MARKS = { win: "✓", lose: "✗", tie: "=" };

function banner(word, amount, kind = word.toLowerCase()) {
  const text = amount?.minor ? amount.text : "";
  return h(
    "p",
    { class: classes("verdict", kind, fit(text)) },
    h("span", {}, word),
    text && [" ", h("b", {}, text)],
  );
}

const moveBanner = (move) => banner(move.action, move.amount);

function differenceBanner(seat, { moves, written_off }) {
  if (written_off[seat]) return banner("WRITE OFF", written_off[seat].amount, "still");
  return moves[seat] ? moveBanner(moves[seat]) : banner("NO CHANGE", null, "still");
}

/** After a late entry the chips have moved already, so nothing on the screen says to move them. */
function handBanner({ action, amount }) {
  return banner({ PAY: "WON", TAKE: "LOST", PUSH: "PUSHED" }[action], amount, "still");
}

const laidCards = (groups, game) =>
  handsView(
    groups.map((group) => group.map((card) => h("span", { class: "card" }, cardFace(card)))),
    game.places.length,
  );

/** No line breaks inside K-Q-J. */
const unbroken = (text) =>
  h(
    "span",
    {},
    text
      .split(/(\w+(?:-\w+)+)/)
      .map((part, index) => (index % 2 ? h("span", { class: "whole" }, part) : part)),
  );

const reasonsView = ({ comparisons, note }) =>
  h(
    "ul",
    { class: "reasons" },
    comparisons.map(({ place, result, reason }) =>
      h(
        "li",
        { class: result },
        h("i", { role: "img", "aria-label": `${place}: ${result}` }, MARKS[result]),
        unbroken(reason),
      ),
    ),
    note && h("li", { class: "note" }, capital(note)),
  );

function voidScene(state, { game, wagers, void: { cards } }) {
  const seat = (number) => {
    const bet = wagers.bets[number];
    if (!bet) return idleSeat(state, number, wagers);
    const frame = { detail: betDetail(bet) };
    return seatFrame(
      number,
      frame,
      banner(bet.amount.minor ? "RETURN" : "VOID", bet.amount, "push"),
      laidCards(cards[number] ?? [], game),
    );
  };
  const title = bankTitle(wagers.banker_seat);
  const bank = seatFrame(
    BANK,
    { title },
    banner("VOID", null, "still"),
    laidCards(cards[BANK] ?? [], game),
  );
  return game.has_bank ? { seat, bank } : { seat, pots: {} };
}

function settledScene(state, { game, wagers, outcome, late_differences }, amendment) {
  const verdict = (seat, move) => {
    if (amendment) return differenceBanner(seat, amendment);
    return late_differences ? handBanner(move) : moveBanner(move);
  };
  const seat = (number) => {
    const result = outcome.seats[number];
    if (!result) return idleSeat(state, number, wagers, verdict(number, outcome.bank_move));
    const frame = { detail: betDetail(wagers.bets[number]) };
    return seatFrame(
      number,
      frame,
      verdict(number, result.move),
      laidCards(result.played, game),
      reasonsView(result),
    );
  };
  const title = bankTitle(wagers.banker_seat);
  const bank =
    outcome.bank &&
    seatFrame(BANK, { title }, laidCards(outcome.bank, game), namesView(outcome.bank_names));
  return { seat, bank, pots: outcome.pots };
}

export function resultScene(state, round, amendment) {
  const stamp =
    phase(state) === "replay" ? "Replay" : amendment ? "Difference" : round.void && "Void";
  const scene = round.void ? voidScene(state, round) : settledScene(state, round, amendment);
  return { ...scene, stamp, seatsInPlay: Object.keys(round.wagers.bets) };
}
