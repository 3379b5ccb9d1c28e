// The felt for a round that the ledger has ended: just now, in a replay, or after an amendment.

import { classes, h } from "../dom.js";
import { phase } from "../model/state.js";
import { BANK, capital, moveText } from "../words.js";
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

/**
 * What is owed at a seat. A correction's difference covers every round that it settled again, so a
 * seat can have had several players.
 */
function owedAt(seat, { amendment, difference }) {
  if (!difference) {
    const [move, writtenOff] = [amendment.moves[seat], amendment.written_off[seat]];
    return move || writtenOff ? [{ move: move ?? writtenOff, isWrittenOff: !move }] : [];
  }
  return difference.players
    .filter((each) => each.seat === seat && each.move.amount.minor)
    .map((each) => ({ ...each, isWrittenOff: difference.writtenOff.includes(each.key) }));
}

const owedBanners = (owed) =>
  owed.map(({ move, isWrittenOff, has_left, player }) => [
    isWrittenOff ? banner("WRITE OFF", move.amount, "still") : moveBanner(move),
    has_left && h("p", { class: "aside" }, `${player || "This player"} has left`),
  ]);

/** After an amendment, the pots that count are those on the table now. */
const potsToLeave = ({ pots }) =>
  Object.fromEntries(
    Object.entries(pots).map(([name, amount]) => [
      name,
      { amount, reason: amount.minor > 0 && "Leave on the table" },
    ]),
  );

/** After a late entry the chips have moved already, so nothing on the screen says to move them. */
function handBanner({ action, amount }) {
  return banner({ PAY: "WON", TAKE: "LOST", PUSH: "PUSHED" }[action], amount, "still");
}

export const laidCards = (groups, game) =>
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

function settledScene(state, { game, wagers, outcome, late }, amended) {
  const owed = (seat) => (amended ? owedAt(seat, amended) : []);
  const verdict = (seat, move) => {
    if (amended)
      return owed(seat).length ? owedBanners(owed(seat)) : banner("NO CHANGE", null, "still");
    if (!late) return moveBanner(move);
    const left = late.owed[seat];
    return [handBanner(move), left && h("p", { class: "aside" }, `Mispaid: ${moveText(left)}`)];
  };
  // A seat has room for that line or for its reasons.
  const hasAside = (seat) =>
    amended ? owed(seat).some((each) => each.has_left) : late?.owed[seat];
  const seat = (number) => {
    const result = outcome.seats[number];
    if (!result && number !== wagers.banker_seat && owed(number).length)
      return seatFrame(number, {}, verdict(number));
    if (!result) return idleSeat(state, number, wagers, verdict(number, outcome.bank_move));
    const frame = { detail: betDetail(wagers.bets[number]) };
    return seatFrame(
      number,
      frame,
      verdict(number, result.move),
      owed(number).length < 2 && laidCards(result.played, game),
      !hasAside(number) && reasonsView(result),
    );
  };
  const title = bankTitle(wagers.banker_seat);
  const bank =
    outcome.bank &&
    seatFrame(BANK, { title }, laidCards(outcome.bank, game), namesView(outcome.bank_names));
  return { seat, bank, pots: amended ? potsToLeave(state.table) : outcome.pots };
}

export function resultScene(state, round, result) {
  const amended = result?.amendment && result;
  const stamp =
    phase(state) === "replay" ? "Replay" : amended ? "Difference" : round.void && "Void";
  const scene = round.void ? voidScene(state, round) : settledScene(state, round, amended);
  return { ...scene, stamp, seatsInPlay: Object.keys(round.wagers.bets) };
}
