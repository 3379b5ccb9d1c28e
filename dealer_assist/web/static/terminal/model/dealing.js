// @ts-check
// Entering cards, into the open round or into a correction.

import { BANK, holderName } from "../words.js";
import { cardSpelled, startsACard } from "./card_reader.js";
import { queueSnapshot, replaceSheet, withDraft } from "./draft.js";
import { findings } from "./inspection.js";
import { doubtAt, goOnFrom, notePassed } from "./proposals.js";
import {
  allPlaces,
  cardAt,
  moveCursor,
  openPlaces,
  putCard,
  stepHolder,
  stepPlace,
} from "./sheet.js";
import { alarm, phase, warn } from "./state.js";

/** @import { Orders, Sheet } from "./sheet.js" */
/** @import { InRound, State } from "./state.js" */
/** @typedef {InRound} WithSheet During a correction its draft may be null, and is not read. */

/** @param {State} state */
export const takesCards = (state) => ["entry", "correcting"].includes(phase(state));

/** @param {WithSheet} state */
export const activeSheet = (state) => (state.correction ?? state.draft).sheet;

/** @param {WithSheet} state */
export const hasEveryCard = (state) => !state.typed && openPlaces(activeSheet(state)) === 0;

/**
 * The house's cards move into the house way as soon as the server has them all. In a late entry
 * they stay as they were set by hand.
 * @type {(state: WithSheet) => Orders}
 */
export function screenOrders(state) {
  const setting =
    state.correction || state.draft.isLate ? null : findings(state, BANK).houseSetting;
  const { cards } = activeSheet(state);
  return { [BANK]: setting?.match(/\w+/g)?.map((card) => cards[BANK].indexOf(card)) };
}

/**
 * Bets or cards that have been sent to the ledger cannot be edited until it answers.
 * @param {State} state
 */
export const isRecording = ({ pending }) =>
  ["bets", "bets-amendment", "settlement", "void", "correction"].includes(pending?.action ?? "");

/**
 * A confirmation that the server has not answered may give way to settling the round by hand.
 * @param {State} state
 */
export const maySettleByHand = (state) =>
  !state.isOnline && phase(state) === "entry" && state.pending?.action === "settlement";

/**
 * The server learns of it from the next snapshot, so one goes at once.
 * @param {InRound} state
 */
export const markAllSet = (state) =>
  state.draft.allSet ? state : queueSnapshot(withDraft(state, { allSet: true }));

/** @type {(state: InRound, isLate: boolean) => State} */
export const setLateEntry = (state, isLate) => withDraft(state, { isLate });

/** @type {<S extends State>(state: S) => S} */
export const clearTyped = (state) => ({ ...state, typed: "" });

/**
 * Apply one of the edits in sheet.js to the sheet on the screen.
 * @template {unknown[]} A
 * @param {WithSheet} state
 * @param {(sheet: Sheet, ...values: A) => Sheet} edit
 * @param {A} values
 * @returns {State}
 */
export function editSheet(state, edit, ...values) {
  const sheet = edit(activeSheet(state), ...values);
  if (!state.correction) return replaceSheet(clearTyped(state), sheet);
  return { ...clearTyped(state), correction: { ...state.correction, sheet } };
}

/** @type {(state: WithSheet, step: number) => State} */
export const stepAlong = (state, step) => editSheet(state, stepPlace, step, screenOrders(state));

/** @type {(state: WithSheet, step: number) => State} */
export const stepAcross = (state, step) => editSheet(state, stepHolder, step, screenOrders(state));

/** @type {(state: WithSheet, card: string) => State} */
export function enterCard(state, card) {
  const sheet = activeSheet(state);
  const { holder, position, passed } = sheet.cursor;
  if (passed?.cards.includes(card)) {
    // The rest of that hand will follow, so the cursor waits where it takes no card.
    const parked = editSheet(state, moveCursor, { holder: passed.holder, position: null, passed });
    const text = `${card} was not entered: the camera has read it for ${holderName(passed.holder)}. Press Esc to carry on.`;
    return warn(parked, text);
  }
  if (position === null && openPlaces(sheet)) {
    const text = `${card} was not entered: ${holderName(holder)} is full. Choose a place, or press Esc to carry on.`;
    return warn(clearTyped(state), text);
  }
  const next = editSheet(state, putCard, card, screenOrders(state));
  if (position === null) return alarm(next);
  return state.correction ? next : passReadCards(state, /** @type {InRound} */ (next));
}

/**
 * After an open place is filled the cursor skips what has been read, and one doubt leads to the next.
 * @type {(before: InRound, after: InRound) => State}
 */
function passReadCards({ draft }, after) {
  const { cursor } = draft.sheet;
  const { sheet } = after.draft;
  if (cardAt(draft.sheet, cursor) || sheet.cursor.rest) return after;
  const places = allPlaces(sheet);
  const at = places.findIndex(
    (it) => it.holder === cursor.holder && it.position === cursor.position,
  );
  const goOn = doubtAt(draft, cursor) ? goOnFrom : notePassed;
  return withDraft(after, { sheet: goOn(after.draft, places[at + 1] ?? cursor) });
}

/**
 * The card that the camera suggests for the doubted place at the cursor.
 * @param {State} state
 */
export function suggestion(state) {
  const { draft } = state;
  const doubt = draft && phase(state) === "entry" ? doubtAt(draft, draft.sheet.cursor) : null;
  return doubt?.card ? { ...doubt, card: doubt.card } : null;
}

/**
 * A second rank replaces the first. Any other stray key is refused, never taken as a command.
 * @type {(state: WithSheet, key: string) => State}
 */
export function typeCardKey(state, key) {
  const text = state.typed + key;
  const card = cardSpelled(text);
  if (card) return enterCard(state, card);
  const typed = [text, key].find(startsACard);
  if (typed) return { ...state, typed };
  return warn(clearTyped(state), `${text.toUpperCase()} is not a card. Type a rank, then a suit.`);
}
