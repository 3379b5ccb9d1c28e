// The line between the felt and the controls: the one thing that the dealer most needs to know.

import { h } from "../dom.js";
import { activeSheet, isRecording, maySettleByHand } from "../model/dealing.js";
import { doubts, problems } from "../model/inspection.js";
import { replayedRound } from "../model/recall.js";
import { openPlaces } from "../model/sheet.js";
import { phase } from "../model/state.js";
import { capital, holderName, moveText, sentence, VOID_CAUSES } from "../words.js";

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
  const cards =
    phase(state) === "entry"
      ? " Keep entering cards: they are kept here, and checked when it is back"
      : "";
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
  if (turn && !turn.seat && !state.betting.chosenBanker)
    return info("Choose the seat that banks, and press B");
  return info(`Choose a seat, then type or tap its bet${turn ? ", or the banker's cover" : ""}`);
}

function entryAdvice(state) {
  const sheet = activeSheet(state);
  const { holder, position } = sheet.cursor;
  const left = openPlaces(sheet);
  if (position === null && state.typed)
    return caution("Every card is in, but another has been started. Backspace takes it back");
  const [doubt] = state.correction ? [] : doubts(state);
  if (doubt) return caution(doubt);
  if (position === null && state.correction)
    return info("Choose each card that was wrong, and enter the right one");
  if (position === null)
    return info("Every card is in. Check them against the table, then confirm");
  const next = sheet.cards[holder][position] ? "The next card replaces it" : `${left} to go`;
  return info(`${capital(holderName(holder))}, card ${position + 1} of ${sheet.size}. ${next}`);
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

function roundStory({ void: voided, late_differences, amendments, outcome }) {
  if (voided) return `Void: ${[VOID_CAUSES[voided.cause], voided.note].filter(Boolean).join(": ")}`;
  const amendment = amendments.at(-1);
  if (amendment) return `${capital(amendment.kind)}: ${amendment.reason}`;
  if (late_differences) {
    const owed = Object.entries(late_differences).map(
      ([seat, move]) => `seat ${seat} ${moveText(move)}`,
    );
    const ending = owed.length ? `Correct it in Recall: ${owed.join(", ")}` : "It was paid rightly";
    return `Entered late. ${ending}`;
  }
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

const ADVICE = {
  betting: (state) => shoeWarning(state) || bettingAdvice(state),
  dealing: () => info("The bets are locked. Deal, and wait until every player has set"),
  entry: entryAdvice,
  correcting: entryAdvice,
  result: resultAdvice,
  difference: (state) => info(`Move only these chips. ${roundStory(state.result.round)}`),
  replay(state) {
    const round = replayedRound(state);
    return caution(
      `REPLAY of ${round.time}, dealt by ${round.dealer_name}. Move no chips. ${roundStory(round)}`,
    );
  },
};

function roundNumber(state) {
  const shown = state.correction?.round ?? replayedRound(state) ?? state.result?.round;
  return (shown ?? state.draft)?.number;
}

export function messageView(state) {
  const [{ notice }, now] = [state, phase(state)];
  const urgent =
    (notice?.tone === "bad" && notice) || outage(state) || (now === "entry" && problem(state));
  const { tone, text } = urgent || notice || ADVICE[now](state);
  return h(
    "div",
    { class: `message ${tone}` },
    h("b", {}, roundNumber(state) ? `Round ${roundNumber(state)}` : "Bets"),
    h("p", { role: "status" }, sentence(text.trim())),
  );
}
