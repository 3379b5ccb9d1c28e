// @ts-check
// Entering cards, into the open round or into a correction.

import { cardSpelled, startsACard } from "./card_reader.js";
import { replaceSheet, withDraft } from "./draft.js";
import { openPlaces, putCard } from "./sheet.js";
import { phase, warn } from "./state.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { InRound, State } from "./state.js" */
/** @typedef {InRound} WithSheet During a correction its draft may be null, and is not read. */

/** @param {State} state */
export const takesCards = (state) => ["entry", "correcting"].includes(phase(state));

/** @param {WithSheet} state */
export const activeSheet = (state) => (state.correction ?? state.draft).sheet;

/** @param {WithSheet} state */
export const hasEveryCard = (state) => !state.typed && openPlaces(activeSheet(state)) === 0;

/**
 * Bets or cards that have been sent to the ledger cannot be edited until it answers.
 * @param {State} state
 */
export const isRecording = ({ pending }) =>
  ["bets", "settlement", "void", "correction"].includes(pending?.action ?? "");

/**
 * A confirmation that the server has not answered may give way to settling the round by hand.
 * @param {State} state
 */
export const maySettleByHand = (state) =>
  !state.isOnline && phase(state) === "entry" && state.pending?.action === "settlement";

/** @param {InRound} state */
export const markAllSet = (state) => withDraft(state, { allSet: true });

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

/** @type {(state: WithSheet, card: string) => State} */
export function enterCard(state, card) {
  if (activeSheet(state).cursor.position !== null) return editSheet(state, putCard, card);
  const text = `${card} was not entered: every card is in. To change one, choose it first.`;
  return warn(clearTyped(state.correction ? state : withDraft(state, { surplus: card })), text);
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
