// The line between the felt and the controls: the one thing that the dealer most needs to know.

import { h } from "../dom.js";
import { isTypingAmount } from "../model/betting.js";
import {
  activeSheet,
  isRecording,
  maySettleByHand,
  screenOrders,
  takesCards,
} from "../model/dealing.js";
import { changedResults } from "../model/early_results.js";
import { doubts, problems, spareDoubt } from "../model/inspection.js";
import { doubtAt } from "../model/proposals.js";
import { isMispaid, replayedRound, shownRound } from "../model/recall.js";
import { openPlaces } from "../model/sheet.js";
import { phase } from "../model/state.js";
import { capital, carryText, holderName, sentence, VOID_CAUSES } from "../words.js";
import { cameraFault, isReadingAtCursor } from "./camera.js";
import { tap } from "./parts.js";

const info = (text) => ({ tone: "info", text });
const caution = (text) => ({ tone: "caution", text });

function outage(state) {
  if (state.isOnline) return null;
  if (state.outageReason) return caution(`${state.outageReason}. Retrying. Move no chips`);
  if (maySettleByHand(state))
    return caution(
      "Not recorded yet: the server is away. Retrying. Move no chips, unless a pit boss settles by hand (E)",
    );
  if (isRecording(state))
    return caution(
      "Not recorded yet: the server is away. Retrying. Move no chips and deal no cards",
    );
  if (state.pending) return caution("Not recorded yet: the server is away. Retrying");
  const kept = state.isKept
    ? "they are kept here, and checked when it is back"
    : "they are lost if this page is reloaded or closed";
  const cards = phase(state) === "entry" ? ` Keep entering cards: ${kept}` : "";
  return caution(`The server is away. Retrying.${cards}`);
}

function shoeWarning(state) {
  const { shoe } = state.table;
  if (shoe.condemned)
    return caution("The cards were faulty: change the deck (W) before the next round");
  return (
    shoe.short && caution(`The shoe has ${shoe.left} cards, too few for another round: shuffle (U)`)
  );
}

function bettingAdvice(state) {
  const { game, turn, redeal_seats } = state.table;
  if (redeal_seats)
    return info(`Re-deal for seats ${redeal_seats.join(", ")}: the pot stays, with no new stake`);
  if (game.has_fixed_stake) return info("Tap each seat that plays, or type its number");
  if (isTypingAmount(state)) return info("Enter ends the amount. Then Space locks the bets");
  if (turn && !turn.seat && !state.betting.chosenBanker)
    return info("Choose the seat that banks, and press B");
  return info(`Choose a seat, then type or tap its bet${turn ? ", or the banker's cover" : ""}`);
}

const DOUBTS = {
  unsure: "the camera is unsure",
  missing: "the camera finds no card",
  doubled: "the camera sees this card twice",
  changing: "the camera's frames disagree",
  misplaced: "the camera cannot tell which hand it lies in",
};

function cameraAdvice(state, place) {
  const { cursor } = state.draft.sheet;
  const { doubt, card } = doubtAt(state.draft, cursor) ?? {};
  if (doubt)
    return caution(
      `${place}: ${DOUBTS[doubt]}. ${card ? "P accepts it, or type" : "Type"} the card`,
    );
  if (cameraFault(state) && !state.draft.isLate)
    return caution(`${place}. Type the cards. ${capital(cameraFault(state))}`);
  if (!isReadingAtCursor(state)) return null;
  const isAimed = state.table.camera.mode === "one-seat";
  return info(`${place}. ${isAimed ? "Point the camera at" : "Turn"} the cards, or type them`);
}

function entryAdvice(state) {
  const sheet = activeSheet(state);
  const { holder, position } = sheet.cursor;
  const left = openPlaces(sheet);
  if (position === null && left)
    return caution(
      `${capital(holderName(holder))} is full. Choose a place, or press Esc to carry on`,
    );
  if (position === null && state.typed)
    return caution("Every card is in, but another has been started. Backspace takes it back");
  const [doubt] = state.correction ? [spareDoubt(sheet)] : doubts(state);
  if (doubt) return caution(doubt);
  const changed = state.correction || position !== null ? [] : changedResults(state);
  if (changed.length) return caution(`${changed.join(". ")}. Put right any chips that have moved`);
  if (position === null && state.correction)
    return info("Choose each card that was wrong, and enter the right one");
  if (position === null)
    return info("Every card is in. Check them against the table, then confirm");
  const number = (screenOrders(state)[holder]?.indexOf(position) ?? position) + 1;
  const place = `${capital(holderName(holder))}, card ${number} of ${sheet.size}`;
  if (!sheet.cards[holder][position])
    return (!state.correction && cameraAdvice(state, place)) || info(`${place}. ${left} to go`);
  const replaces = `${place}. The next card replaces it`;
  return left ? caution(`${replaces}. Esc goes to the next open place`) : info(replaces);
}

function swapAdvice(state) {
  const { lifted } = takesCards(state) ? activeSheet(state) : {};
  if (!lifted) return null;
  return caution(
    lifted.position === null
      ? `Where does the hand of ${holderName(lifted.holder)} go? Tap a place there, or use ↑ ↓ and W. Esc puts it back`
      : "Tap the card to swap it with, or use the arrows and W. W here lifts the whole hand. Esc puts it back",
  );
}

function problem(state) {
  const [first, ...others] = problems(state);
  return (
    first && {
      tone: "bad",
      text: first.text + (others.length ? ` (and ${others.length} more)` : ""),
    }
  );
}

function amendmentStory({ kind, reason, follows_another, shared }) {
  const title = follows_another ? "Settled again for a corrected carry" : capital(kind);
  return [`${title}: ${reason}`, shared].filter(Boolean).map(sentence).join(" ");
}

function roundStory(round) {
  const { void: voided, late, amendments, outcome } = round;
  if (voided) return `Void: ${[VOID_CAUSES[voided.cause], voided.note].filter(Boolean).join(": ")}`;
  if (isMispaid(round)) {
    const fault = late.carry_differs ? "the carry differs" : "mispaid";
    return `Entered late, and ${fault}. X puts it right; B retypes the payments`;
  }
  const amendment = amendments.at(-1);
  if (amendment) return amendmentStory(amendment);
  if (late) return "Entered late. It was paid rightly";
  return outcome.redeal_next ? "A draw: the pot stays, and the same seats are dealt again" : "";
}

function resultAdvice(state) {
  const { round } = state.result;
  const usual = round.game.has_bank
    ? "Recorded. Pay and take as shown"
    : "Recorded. Push each pot to its winner. PAY and TAKE are net of the seat's own stakes";
  const story = sentence(roundStory(round) || usual);
  const warning = shoeWarning(state);
  const text = round.void ? `Return every bet and fee. ${story}` : story;
  return warning ? caution(`${text} ${warning.text}`) : info(text);
}

function differenceAdvice({ result: { amendment, difference } }) {
  const parts = [
    "Move only these chips",
    difference?.carry && `Leave on the table: ${carryText(difference.carry)}`,
    amendmentStory({
      ...amendment,
      shared: difference?.shared && `${difference.shared}. The amounts shown include this`,
    }),
  ];
  return info(parts.filter(Boolean).map(sentence).join(" "));
}

const ADVICE = {
  betting: (state) => shoeWarning(state) || bettingAdvice(state),
  dealing: (state) =>
    cameraFault(state)
      ? caution(`Deal. When every player has set, press P. ${capital(cameraFault(state))}`)
      : info("Deal. When every player has set, press P"),
  entry: entryAdvice,
  correcting: entryAdvice,
  result: resultAdvice,
  difference: differenceAdvice,
  replay(state) {
    const round = replayedRound(state);
    return caution(
      `REPLAY of ${round.time}, dealt by ${round.dealer_name}. Move no chips. ${roundStory(round)}`,
    );
  },
};

function roundNumber(state) {
  const shown = state.correction?.round ?? shownRound(state);
  return (shown ?? state.draft)?.number;
}

const needsPointsCard = ({ isOnline, config, table }) =>
  !isOnline && config.card && table.bank === "house";

export function messageView(state) {
  const [{ notice }, now] = [state, phase(state)];
  const urgent =
    (notice?.tone === "bad" && notice) ||
    swapAdvice(state) ||
    outage(state) ||
    (now === "entry" && problem(state));
  const { tone, text } = urgent || notice || ADVICE[now](state);
  return h(
    "div",
    { class: `message ${tone}` },
    h("b", {}, roundNumber(state) ? `Round ${roundNumber(state)}` : "Bets"),
    h("p", { role: "status" }, sentence(text.trim())),
    needsPointsCard(state) && h("button", tap("command", "points-card"), "House way card"),
  );
}
