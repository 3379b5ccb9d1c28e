// The felt while cards are dealt, entered or corrected.

import { classes, h } from "../dom.js";
import { activeSheet, screenOrders } from "../model/dealing.js";
import { earlyResult } from "../model/early_results.js";
import { findings } from "../model/inspection.js";
import { doubtAt, doubtedPlaces, readAt } from "../model/proposals.js";
import { phase } from "../model/state.js";
import { BANK, capital, cardName, holderName } from "../words.js";
import { cutOutView, doubtInWords, suggestionView } from "./camera.js";
import { cardFace, tap } from "./parts.js";
import {
  bankTitle,
  betDetail,
  handsView,
  idleSeat,
  namesView,
  seatFrame,
  splitInto,
} from "./seat.js";

function placeView(state, holder, position, faults) {
  if (phase(state) === "dealing") return h("span", { class: "card back" });
  const { cards, cursor, lifted } = activeSheet(state);
  const card = cards[holder][position];
  const isCursor = cursor.holder === holder && cursor.position === position;
  const isLifted = lifted?.holder === holder && [position, null].includes(lifted.position);
  const isFaulty = faults.some((fault) => fault.position === position);
  const typed = isCursor && state.typed.toUpperCase();
  const [read, doubt] = [readAt, doubtAt].map(
    (find) => phase(state) === "entry" && find(state.draft, { holder, position }),
  );
  const toCheck = doubt || (isFaulty && read);
  const face = toCheck
    ? [cutOutView(toCheck), suggestionView(toCheck.card)]
    : card && cardFace(card);
  const name = [
    `${capital(holderName(holder))}, card ${position + 1}: ${card ? cardName(card) : "empty"}`,
    read && "read",
    doubt && doubtInWords(doubt),
    isFaulty && "impossible",
    isLifted && "lifted",
  ];
  return h(
    "button",
    {
      ...tap("place", `${holder}:${position}`),
      class: classes(
        "card",
        !card && (doubt ? "doubted" : "empty"),
        read && "read",
        isCursor && "cursor",
        isFaulty && "faulty",
        isLifted && "lifted",
      ),
      "aria-label": name.filter(Boolean).join(", "),
    },
    typed ? h("span", { class: "typed" }, typed) : face,
  );
}

function flag(state, holder, { faults, foul }) {
  const { surrendered, unseen, confirmedFouls } = activeSheet(state);
  if (faults.length) return ["bad", "CHECK CARD"];
  if (surrendered.includes(holder))
    return ["caution", unseen.includes(holder) ? "SURRENDER, NO CARDS" : "SURRENDER"];
  if (foul)
    return confirmedFouls.includes(holder) ? ["caution", "FOUL CONFIRMED"] : ["bad", "FOUL"];
  const doubted = phase(state) === "entry" ? doubtedPlaces(state.draft) : [];
  const reasons = doubted
    .filter((place) => place.holder === holder)
    .map((place) => doubtAt(state.draft, place).doubt);
  return reasons.length ? ["caution doubts", [...new Set(reasons)].join(", ")] : [];
}

const earlyResultView = ({ text, earlier }) =>
  h(
    "p",
    { class: classes("tag early", earlier.length > 0 && "caution") },
    text,
    h("small", {}, earlier.length ? "changed, not recorded" : "not recorded yet"),
  );

const isLateDraft = ({ correction, draft }) => !correction && draft.isLate;

function holderView(state, holder, game, wagers) {
  const { cards, cursor } = activeSheet(state);
  const found = phase(state) === "entry" ? findings(state, holder) : { faults: [] };
  const order = screenOrders(state)[holder];
  const places = (order ?? [...cards[holder].keys()]).map((at) =>
    placeView(state, holder, at, found.faults),
  );
  const isHouse = holder === BANK && !wagers.banker_seat;
  const isByHand = isHouse && (state.correction?.round.outcome.bank_as_set ?? isLateDraft(state));
  const isUnset = isHouse && !order && !isByHand;
  const [tone, words] = flag(state, holder, found);
  const result = phase(state) === "entry" && earlyResult(state, holder);
  const footer = words
    ? h("p", { class: `tag ${tone}` }, words)
    : result
      ? earlyResultView(result)
      : namesView(isByHand ? undefined : found.names);
  const advice = order
    ? "Set them like this: the house way"
    : isByHand
      ? "As they were really set"
      : isUnset && phase(state) === "entry" && "Cards in any order";
  return seatFrame(
    holder,
    {
      kind: classes(
        phase(state) !== "dealing" && cursor.holder === holder && "chosen",
        tone === "bad" && "faulty",
      ),
      title: bankTitle(wagers.banker_seat),
      detail:
        holder === BANK
          ? h("small", { class: classes(order && "advice") }, advice)
          : betDetail(wagers.bets[holder]),
    },
    handsView(isUnset ? [places] : splitInto(game.layout, places), game.places.length),
    footer,
  );
}

export function cardsScene(state) {
  const { correction, table } = state;
  const { game, wagers } = correction?.round ?? { game: table.game, wagers: table.round.wagers };
  const pots = Object.entries(correction ? {} : table.pots).map(([name, amount]) => [
    name,
    { amount },
  ]);
  return {
    seat: (seat) =>
      wagers.bets[seat] ? holderView(state, seat, game, wagers) : idleSeat(state, seat, wagers),
    seatsInPlay: Object.keys(wagers.bets),
    bank: game.has_bank ? holderView(state, BANK, game, wagers) : null,
    pots: Object.fromEntries(pots),
    stamp: correction ? "Correction" : state.draft.isLate ? "Late entry" : null,
  };
}
