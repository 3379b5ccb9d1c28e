// @ts-check
// What each key does at the table.

import { store } from "../app.js";
import { COMMANDS, command } from "../commands.js";
import { chooseSeat, stepSeat, takesAmountKey, typeAmount, withBetting } from "../model/betting.js";
import { cardSpelled, isCardKey, startsACard } from "../model/card_reader.js";
import * as dealing from "../model/dealing.js";
import { clearNotice, phase, warn } from "../model/state.js";
import { SCANNER_ENDINGS } from "./layouts.js";

/** @import { Betting } from "../model/betting.js" */
/** @import { InRound } from "../model/state.js" */

/** @type {Record<string, number>} */
export const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SEPARATORS = [" ", ",", "-", "/"];
/** @type {Record<string, string>} */
const TOO_EARLY = {
  betting: "lock the bets first",
  dealing: "first confirm that every player has set (P)",
};

/**
 * Keys that came while the bets were on their way to the ledger.
 * @type {string[]}
 */
let typedAhead = [];
/**
 * The start of what may prove to be a card scanned too early, and the bets before it.
 * @type {{text: string, betting?: Betting, wasCard?: boolean}}
 */
let stray = { text: "" };
let isAfterCard = false;
/**
 * The round in which spaces have come between cards.
 * @type {number | null}
 */
let spacedRound = null;

const current = () => /** @type {InRound} */ (store.state);

/** @param {string} key */
export function press(key) {
  const state = current();
  const isOfTheRound = [" ", "Backspace", command("all-set").key].includes(key) || isCardKey(key);
  if (state.pending?.action === "bets" && isOfTheRound) {
    // With the server away the screen says to deal no cards, and nothing is kept to act later.
    if (state.isOnline) typedAhead.push(key);
    return;
  }
  if (key.length === 1 && !SEPARATORS.includes(key)) store.apply(clearNotice);
  const pressHere = dealing.takesCards(state) ? pressAmongCards : pressBeforeCards;
  if (!dealing.isRecording(state) && pressHere(key)) return;
  const match = COMMANDS.find((each) => each.key === key && each.when(state));
  if (match) {
    store.apply(clearNotice);
    match.run(store.state);
  }
}

/** After a tap, a space no longer follows a typed card. */
export function noteTap() {
  isAfterCard = false;
}

export function replayTypedAhead() {
  const { state } = store;
  if (state.pending || !typedAhead.length) return;
  const keys = phase(state) === "dealing" && !state.notice ? typedAhead : [];
  typedAhead = [];
  for (const key of keys) press(key);
}

/** @param {string} key */
function pressAmongCards(key) {
  if (isSeparatingSpace(key)) return true;
  if (key in STEPS) {
    store.apply(clearNotice);
    const isAcross = ["ArrowUp", "ArrowDown"].includes(key);
    store.apply(isAcross ? dealing.stepAcross : dealing.stepAlong, STEPS[key]);
    return true;
  }
  const isCharacter = key.length === 1 && !SEPARATORS.includes(key);
  if (!isCharacter || !(store.state.typed || isCardKey(key))) return false;
  store.apply(dealing.typeCardKey, key);
  isAfterCard = !store.state.typed;
  return true;
}

/**
 * Whoever puts a space after every card puts one after the last, and does not mean "confirm".
 * @param {string} key
 */
function isSeparatingSpace(key) {
  const followsACard = isAfterCard;
  isAfterCard = false;
  if (key !== " " || !followsACard) return false;
  const round = (current().correction?.round ?? current().draft).number;
  if (!dealing.hasEveryCard(current())) spacedRound = round;
  return spacedRound === round;
}

/** @param {string} key */
function pressBeforeCards(key) {
  const endsAScan = stray.wasCard && [...SCANNER_ENDINGS, ...SEPARATORS].includes(key);
  if (catchStrayCard(key) || endsAScan) return true;
  if (phase(store.state) !== "betting") return false;
  if (key in STEPS || SCANNER_ENDINGS.includes(key)) store.apply(stepSeat, STEPS[key] ?? 1);
  else if (takesAmountKey(current(), key)) store.apply(typeAmount, key);
  else if (/^\d$/.test(key)) store.apply(chooseSeat, Number(key));
  else return false;
  return true;
}

/**
 * A five scanned before the bets are locked must not leave a 5 in somebody's bet.
 * @param {string} key
 */
function catchStrayCard(key) {
  const text = stray.text + key;
  if (cardSpelled(text)) {
    store.apply(withBetting, stray.betting ?? {});
    stray = { text: "", wasCard: true };
    const advice = TOO_EARLY[phase(store.state)] ?? "no round is taking cards";
    store.apply(warn, `That card was not entered: ${advice}.`);
    return true;
  }
  if (stray.text && startsACard(text)) {
    stray.text = text;
    return text.startsWith("jo");
  }
  stray = { text: startsACard(key) ? key : "", betting: store.state.betting };
  return false;
}
