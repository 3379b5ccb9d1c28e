// @ts-check
// A round's cards as they are entered. It knows where the next card goes, and no rule of any game.
// Each edit returns a new sheet.

/** @import { Entry, Hand } from "./api_types.js" */

/**
 * @typedef {Readonly<{holder: number, position: number}>} Place
 * @typedef {Readonly<{holder: number, position: number | null}>} Cursor The position is null when
 *   no place is open.
 *
 * @typedef {Readonly<{
 *   cards: Readonly<Record<number, Hand>>,
 *   surrendered: readonly number[],
 *   confirmedFouls: readonly number[],
 *   unseen: readonly number[],
 *   cursor: Cursor,
 * }>} Undoable `unseen` lists the seats that surrendered with no cards to show.
 *
 * @typedef {Undoable & Readonly<{
 *   holders: readonly number[],
 *   size: number,
 *   history: readonly Undoable[],
 * }>} Sheet
 */

const UNDO_STEPS = 100;

/** @type {(holders: readonly number[], layout: readonly number[], entry: Entry) => Sheet} */
export function newSheet(holders, layout, entry) {
  const size = layout.reduce((sum, cards) => sum + cards);
  /** @param {number} holder */
  const hand = (holder) =>
    Array.from({ length: size }, (_, at) => entry.cards[holder]?.[at] ?? null);
  return advance({
    holders,
    size,
    cards: Object.fromEntries(holders.map((holder) => [holder, hand(holder)])),
    surrendered: entry.surrendered,
    confirmedFouls: entry.confirmed_fouls,
    unseen: [],
    cursor: { holder: holders[0], position: 0 },
    history: [],
  });
}

/**
 * The cards in the form that the server takes.
 * @type {(sheet: Sheet) => Entry}
 */
export function entryOf({ cards, surrendered, confirmedFouls }) {
  return { cards, surrendered, confirmed_fouls: confirmedFouls };
}

/** @type {(sheet: Sheet, holder: number) => boolean} */
export const isComplete = (sheet, holder) => sheet.cards[holder].every(Boolean);

/** @type {(sheet: Sheet, holder: number) => boolean} */
export const isEmpty = (sheet, holder) => !sheet.cards[holder].some(Boolean);

/** @param {Sheet} sheet */
export const openPlaces = (sheet) => allPlaces(sheet).filter((at) => isOpen(sheet, at)).length;

/** @type {(sheet: Sheet, card: string) => Sheet} */
export const putCard = (sheet, card) => advance(setCard(sheet, card));

/** @param {Sheet} sheet */
export const clearCard = (sheet) => (cardAt(sheet, sheet.cursor) ? setCard(sheet, null) : sheet);

/**
 * With no history, as on a terminal that took the round over, the last card comes off.
 * @type {(sheet: Sheet) => Sheet}
 */
export function undo(sheet) {
  const { history } = sheet;
  if (history.length) return { ...sheet, ...history.at(-1), history: history.slice(0, -1) };
  const last = allPlaces(sheet).findLast((place) => cardAt(sheet, place));
  return last ? { ...setCard(moveCursor(sheet, last), null), history } : sheet;
}

/**
 * Playing, then surrendered, then (for an empty seat) surrendered with no cards to show.
 * @param {Sheet} sheet
 */
export function cycleSurrender(sheet) {
  const { surrendered, unseen } = sheet;
  const { holder } = sheet.cursor;
  if (!surrendered.includes(holder)) return edit(sheet, { surrendered: [...surrendered, holder] });
  if (isEmpty(sheet, holder) && !unseen.includes(holder)) {
    return advance(edit(sheet, { unseen: [...unseen, holder] }));
  }
  const playing = { surrendered: without(surrendered, holder), unseen: without(unseen, holder) };
  const next = edit(sheet, playing);
  return isComplete(next, holder) ? next : goToHolder(next, holder);
}

/** @type {(sheet: Sheet, seat: number) => Sheet} */
export const confirmFoul = (sheet, seat) =>
  edit(sheet, { confirmedFouls: [...sheet.confirmedFouls, seat] });

/** @type {(sheet: Sheet, cursor: Cursor) => Sheet} */
export const moveCursor = (sheet, cursor) => ({ ...sheet, cursor });

/** @type {(sheet: Sheet, step: number) => Sheet} */
export function stepPlace(sheet, step) {
  const { holder, position } = sheet.cursor;
  const end = { holder, position: step > 0 ? 0 : sheet.size - 1 };
  const next = around(allPlaces(sheet), cursorIndex(sheet) + step);
  return moveCursor(sheet, position === null ? end : next);
}

/** @type {(sheet: Sheet, step: number) => Sheet} */
export const stepHolder = (sheet, step) =>
  goToHolder(sheet, around(sheet.holders, sheet.holders.indexOf(sheet.cursor.holder) + step));

/** @type {(sheet: Sheet, holder: number) => Sheet} */
const goToHolder = (sheet, holder) =>
  moveCursor(sheet, { holder, position: Math.max(0, sheet.cards[holder].indexOf(null)) });

/** @type {(sheet: Sheet, card: string | null) => Sheet} */
function setCard(sheet, card) {
  const { holder, position } = sheet.cursor;
  const hand = sheet.cards[holder].map((old, at) => (at === position ? card : old));
  return edit(sheet, {
    cards: { ...sheet.cards, [holder]: hand },
    // A confirmed foul, or "no cards to show", was about the hand as it stood before.
    confirmedFouls: without(sheet.confirmedFouls, holder),
    unseen: without(sheet.unseen, holder),
  });
}

/**
 * Make changes that one undo takes back.
 * @type {(sheet: Sheet, changes: Partial<Undoable>) => Sheet}
 */
function edit(sheet, changes) {
  const { holders, size, history, ...before } = sheet;
  return { ...sheet, ...changes, history: [...history, before].slice(-UNDO_STEPS) };
}

/**
 * Move to the next open place, finishing this hand before any other.
 * @param {Sheet} sheet
 */
function advance(sheet) {
  const { holder } = sheet.cursor;
  const [places, index] = [allPlaces(sheet), cursorIndex(sheet)];
  const onwards = [...places.slice(index), ...places.slice(0, index)];
  const open = onwards.filter((at) => isOpen(sheet, at));
  const next = open.find((at) => at.holder === holder) ?? open[0];
  return moveCursor(sheet, next ?? { holder, position: null });
}

/** @type {(sheet: Sheet) => Place[]} */
const allPlaces = ({ holders, cards }) =>
  holders.flatMap((holder) => cards[holder].map((_, position) => ({ holder, position })));

/** @param {Sheet} sheet */
const cursorIndex = ({ holders, size, cursor }) =>
  holders.indexOf(cursor.holder) * size + (cursor.position ?? 0);

/** @type {(sheet: Sheet, place: Cursor) => string | null} */
const cardAt = ({ cards }, { holder, position }) =>
  position === null ? null : cards[holder][position];

/** @type {(sheet: Sheet, place: Place) => boolean} */
const isOpen = (sheet, place) => !cardAt(sheet, place) && !sheet.unseen.includes(place.holder);

/** @type {<T>(list: readonly T[], index: number) => T} */
const around = (list, index) => list[(index + list.length) % list.length];

/** @type {(seats: readonly number[], seat: number) => number[]} */
const without = (seats, seat) => seats.filter((each) => each !== seat);
