// @ts-check
// What the camera has said of each place in the open round, and where that sends the cursor.

import { advance, allPlaces, cardAt, moveCursor } from "./sheet.js";

/** @import { Hand, Proposal } from "./api_types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Cursor, Sheet } from "./sheet.js" */

/** @type {(proposals: readonly Proposal[]) => Hand} */
export const sureCards = (proposals) => proposals.map(({ card, doubt }) => (doubt ? null : card));

/** @type {(draft: Draft, place: Cursor) => Proposal | undefined} */
const proposalAt = ({ reads }, { holder, position }) =>
  position === null ? undefined : reads?.[holder]?.[position];

/**
 * The sure read that a place holds.
 * @type {(draft: Draft, place: Cursor) => Proposal | null}
 */
export function readAt(draft, place) {
  const proposal = proposalAt(draft, place);
  return proposal && !proposal.doubt && proposal.card === cardAt(draft.sheet, place)
    ? proposal
    : null;
}

/**
 * The doubted read of a place that is still open.
 * @type {(draft: Draft, place: Cursor) => Proposal | null}
 */
export function doubtAt(draft, place) {
  const proposal = proposalAt(draft, place);
  const isOpen = !cardAt(draft.sheet, place) && !draft.sheet.unseen.includes(place.holder);
  return proposal?.doubt && isOpen ? proposal : null;
}

/** @param {Draft} draft */
export const doubtedPlaces = (draft) => allPlaces(draft.sheet).filter((at) => doubtAt(draft, at));

/**
 * To a doubted place, this hand's first, or else to the next open one.
 * @type {(draft: Draft, expected: Cursor) => Sheet}
 */
export function goOnFrom(draft, expected) {
  const doubted = doubtedPlaces(draft);
  const next = doubted.find((at) => at.holder === draft.sheet.cursor.holder) ?? doubted[0];
  const sheet = next ? moveCursor(draft.sheet, next) : advance(draft.sheet);
  return notePassed({ ...draft, sheet }, expected);
}

/**
 * A dealer who watches the table expects the next card to go to `expected`. If that place has been
 * read, the cursor notes the cards that such a dealer would type.
 * @type {(draft: Draft, expected: Cursor) => Sheet}
 */
export function notePassed(draft, expected) {
  const { sheet } = draft;
  const { holder } = expected;
  if (!readAt(draft, expected)) return sheet;
  const doubt = doubtAt(draft, sheet.cursor);
  // A shoe of several decks may well repeat one of the hand's other cards in a doubted place.
  const cards = doubt ? [cardAt(sheet, expected)] : sheet.cards[holder];
  const passed = { holder, cards: cards.filter((card) => card && card !== doubt?.card) };
  return moveCursor(sheet, { ...sheet.cursor, passed });
}

/**
 * The same name for as long as the server repeats the proposal.
 * @param {Proposal} proposal
 */
export const cutOutName = ({ card, x, y, size, turn }) => [card, x, y, size, turn].join();
