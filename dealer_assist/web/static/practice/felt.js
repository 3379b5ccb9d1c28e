// The felt in each drill, made of the terminal's own scenes.

import { pointsCardView } from "../terminal/dialogs/points_card.js";
import { h } from "../terminal/dom.js";
import { phase } from "../terminal/model/state.js";
import { cardsScene } from "../terminal/views/cards_scene.js";
import { feltView } from "../terminal/views/felt.js";
import { cardFace, tap } from "../terminal/views/parts.js";
import { laidCards, resultScene } from "../terminal/views/result_scene.js";
import { betDetail, namesView, seatFrame } from "../terminal/views/seat.js";
import { BANK, capital, holderName } from "../terminal/words.js";
import { drillOf, openQuestion } from "./model.js";

const STAMP = "Practice";

const felt = (state, scene) => feltView(state, { ...scene, stamp: STAMP });

const bareFelt = (kind, ...content) =>
  h("main", { class: `felt ${kind}`, "data-stamp": STAMP }, content);

const panel = (kind, title, ...content) =>
  h("aside", { class: `seat ${kind}`, "aria-label": title }, h("h2", {}, title), content);

/** The cards that would lie on a real table, for the hand at the cursor. */
function enteringFelt(state) {
  const { laid, game } = state.practice.deal;
  const { holder } = state.draft.sheet.cursor;
  const view = felt(state, cardsScene(state));
  const groups = holder === BANK ? [laid[BANK].flat()] : laid[holder];
  const title = `Dealt to ${holderName(holder)}`;
  const dealt = phase(state) === "entry" && panel("dealt", title, laidCards(groups, game));
  return h(view.tag, view.attributes, view.children, dealt);
}

/** A seat's answer shows once it has been called. Bragge's show together, after the last stake. */
function callingFelt(state) {
  const { deal, calls } = state.practice;
  const { game, wagers, outcome, laid, questions } = deal;
  const [open, answers] = [openQuestion(state), resultScene(state, state.result.round)];
  const isFouls = drillOf(state) === "fouls";
  function seat(number) {
    const frame = { detail: betDetail(wagers.bets[number]) };
    const at = questions.findIndex((question) => question.seat === number);
    if (open && !calls[at]) {
      const kind = open.seat === number && "chosen";
      return seatFrame(number, { ...frame, kind }, laidCards(laid[number], game));
    }
    if (at < 0) return answers.seat(number);
    const { right, why } = questions[at];
    const verdict = h("p", { class: `verdict ${right === "FOUL" ? "take" : "push"}` }, right);
    const view = isFouls
      ? seatFrame(number, frame, verdict, laidCards(laid[number], game), namesView([capital(why)]))
      : answers.seat(number);
    const mark =
      calls[at] === right
        ? h("p", { class: "tag right" }, `✓ ${right}`)
        : h("p", { class: "tag bad" }, `✗ You said ${calls[at]}`);
    return h(view.tag, view.attributes, view.children, mark);
  }
  if (!open) return felt(state, { ...answers, seat });
  const bank = outcome.bank && seatFrame(BANK, { title: "House" }, laidCards(outcome.bank, game));
  const pots = Object.entries(deal.pots).map(([name, amount]) => [name, { amount }]);
  return felt(state, { seat, bank, pots: Object.fromEntries(pots) });
}

function bankFelt(state) {
  const { deal, marks, stage } = state.practice;
  const placed = state.draft.sheet.cards[BANK];
  const cards = deal.laid[BANK].flat().map((card) =>
    h(
      "button",
      {
        ...tap("card", card),
        class: "card",
        disabled: stage !== "working" || placed.includes(card),
      },
      cardFace(card),
    ),
  );
  // As in a late entry, the cards stay where the dealer lays them.
  const { bank } = cardsScene({ ...state, draft: { ...state.draft, isLate: true } });
  const shown = marks
    ? panel("answer", "By the card", laidCards(deal.outcome.bank, deal.game))
    : panel("dealt", "Dealt to the bank", h("div", { class: "hand" }, cards));
  const [, places] = bank.children;
  return bareFelt(
    "setting beside-0",
    h("section", { class: "points-card" }, pointsCardView()),
    h(
      "div",
      { class: "hands-to-set" },
      h("p", { class: "legend" }, STAMP),
      shown,
      seatFrame(BANK, { title: "Your setting" }, places),
    ),
  );
}

function scoreFelt(facts) {
  const rows = facts.map(([label, value]) => h("div", {}, h("dd", {}, value), h("dt", {}, label)));
  return bareFelt(
    "score",
    h("p", { class: "legend" }, "Practice finished"),
    h("dl", { "aria-label": "Score" }, rows),
  );
}

export function practiceFelt(state, facts) {
  const { stage, deal } = state.practice;
  if (stage === "over") return scoreFelt(facts);
  if (!deal) return bareFelt("", h("p", { class: "legend" }, STAMP));
  if (deal.questions.length) return callingFelt(state);
  if (drillOf(state) === "bank") return bankFelt(state);
  return state.result ? felt(state, resultScene(state, state.result.round)) : enteringFelt(state);
}
