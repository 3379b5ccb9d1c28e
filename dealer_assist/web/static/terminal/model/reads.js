// @ts-check
// What the camera's proposals do to the open round. A hand is the camera's to fill until it is
// complete, or until anything else changes it. From then on only the dealer changes it.

import { isRecording } from "./dealing.js";
import { replaceSheet, same, withDraft } from "./draft.js";
import { doubtAt, doubtedPlaces, goOnFrom, sureCards } from "./proposals.js";
import { cardAt, isComplete, openPlaces } from "./sheet.js";
import { phase, withCamera } from "./state.js";

/** @import { Hand, Proposal, Proposals } from "./api_types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Sheet, Undoable } from "./sheet.js" */
/** @import { InRound, State } from "./state.js" */

/** @type {(draft: Draft, holder: number) => Hand} */
const laidByCamera = ({ reads, sheet }, holder) =>
  reads?.[holder] ? sureCards(reads[holder]) : Array(sheet.size).fill(null);

/** @type {(draft: Draft, holder: number) => boolean} */
const isLeftToCamera = (draft, holder) =>
  same(draft.sheet.cards[holder], laidByCamera(draft, holder));

/**
 * The hands that the camera may still fill.
 * @param {State} state
 */
function unreadHolders(state) {
  const { draft, lockScreen } = state;
  if (!draft || phase(state) !== "entry" || draft.isLate || lockScreen || isRecording(state)) {
    return [];
  }
  const { sheet } = draft;
  return sheet.holders.filter(
    (holder) =>
      isLeftToCamera(draft, holder) && !isComplete(sheet, holder) && !sheet.unseen.includes(holder),
  );
}

/**
 * The hands to read from the next frame. With none, no frame is taken.
 * @param {State} state
 */
export function holdersToRead(state) {
  const { table, draft, isOnline } = state;
  if (!draft || !table?.camera || table.camera.problem || !isOnline) return [];
  // The server learns from a snapshot that every player has set.
  if (!table.round?.all_set && draft.unsent.length) return [];
  const holders = unreadHolders(state);
  const isAimed = table.camera.mode === "one-seat";
  return isAimed ? holders.filter((holder) => holder === draft.sheet.cursor.holder) : holders;
}

/**
 * Lay the sure cards, and mark the doubted places. Nothing changes during a card or a swap.
 * @type {(state: State, roundKey: string, hands: Proposals) => State}
 */
export function takeProposals(state, roundKey, hands) {
  const { draft } = state;
  if (!draft || draft.key !== roundKey || state.typed || draft.sheet.lifted) return state;
  const holders = unreadHolders(state).filter((holder) => isNews(draft, holder, hands[holder]));
  if (!holders.length) return state;
  const reads = { ...draft.reads, ...Object.fromEntries(holders.map((at) => [at, hands[at]])) };

  /** @type {<S extends Undoable>(step: S) => S} */
  const lay = (step) => {
    const untouched = holders.filter((at) => same(step.cards[at], draft.sheet.cards[at]));
    const laid = untouched.map((at) => [at, sureCards(hands[at])]);
    return { ...step, cards: { ...step.cards, ...Object.fromEntries(laid) } };
  };
  // The undo steps get the cards too, so that Undo takes back only what the dealer did.
  const filled = { ...lay(draft.sheet), history: draft.sheet.history.map(lay) };
  const sheet = followReads(draft, { ...draft, reads, sheet: filled });
  const next = replaceSheet(withDraft(/** @type {InRound} */ (state), { reads }), sheet);
  if (same(offered(draft), offered(next.draft))) return next;
  // The enlarged picture would hide the cards that the dealer must now check.
  return withCamera(next, { unseenChanges: state.camera.unseenChanges + 1, isEnlarged: false });
}

/**
 * A view without half of the cards that are laid is of another hand, as when a tablet moves on.
 * @type {(draft: Draft, holder: number, proposals: readonly Proposal[] | undefined) => boolean}
 */
function isNews({ reads, sheet }, holder, proposals) {
  if (!proposals || same(proposals, reads?.[holder])) return false;
  const laid = sheet.cards[holder].filter(Boolean);
  const kept = laid.filter((card) => proposals.some((proposal) => proposal.card === card));
  return kept.length * 2 >= laid.length;
}

/**
 * The cursor stays on a doubt, in a hand that the dealer is typing, and at a place that the dealer
 * has chosen, unless the camera has just filled that place.
 * @type {(before: Draft, after: Draft) => Sheet}
 */
function followReads(before, after) {
  const { cursor } = before.sheet;
  if (doubtAt(after, cursor) || cardAt(before.sheet, cursor)) return after.sheet;
  if (cardAt(after.sheet, cursor) || cursor.position === null) return goOnFrom(after, cursor);
  const isChosen = !isLeftToCamera(before, cursor.holder) || cursor.isChosen;
  return doubtedPlaces(after).length && !isChosen ? goOnFrom(after, cursor) : after.sheet;
}

/**
 * What one key would take: the suggestion at the cursor, or the whole round.
 * @param {Draft} draft
 */
function offered(draft) {
  const { holder, position } = draft.sheet.cursor;
  const card = doubtAt(draft, draft.sheet.cursor)?.card;
  return card ? [holder, position, card] : openPlaces(draft.sheet) === 0;
}
