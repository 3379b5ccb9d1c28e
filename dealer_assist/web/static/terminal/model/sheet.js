// @ts-check
// A round's cards as they are entered. It knows where the next card goes, and no rule of any game.
// Each edit returns a new sheet.

/** @import { Entry, Hand } from "./api_types.js" */

/**
 * @typedef {Readonly<{holder: number, position: number}>} Place
 * @typedef {Readonly<{
 *   holder: number,
 *   position: number | null,
 *   rest?: readonly number[],
 *   isChosen?: boolean,
 *   passed?: Readonly<{holder: number, cards: Hand}>,
 * }>} Cursor The position is null when no place is chosen. `rest` is what is left of a hand being
 *   retyped. `isChosen` if the dealer moved it there. `passed` has read cards that it just skipped.
 * @typedef {Readonly<Record<number, readonly number[] | undefined>>} Orders For a hand that is not
 *   shown as it was entered, its positions as they lie on the screen.
 *
 * @typedef {Readonly<{
 *   cards: Readonly<Record<number, Hand>>,
 *   surrendered: readonly number[],
 *   confirmedFouls: readonly number[],
 *   unseen: readonly number[],
 *   spare: readonly string[],
 *   cursor: Cursor,
 * }>} Undoable `unseen` lists the seats that surrendered with no cards to show, and `spare` the
 *   cards that came after the last place.
 *
 * @typedef {Undoable & Readonly<{
 *   holders: readonly number[],
 *   size: number,
 *   history: readonly Undoable[],
 *   lifted: Cursor | null,
 * }>} Sheet `lifted` is the first half of a swap: a card, or with no position a whole hand.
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
    spare: [],
    lifted: null,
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

/**
 * Typing over a card retypes the hand from there, gaps and all. The cursor stops at its end.
 * @type {(sheet: Sheet, card: string, orders?: Orders) => Sheet}
 */
export function putCard(sheet, card, orders = {}) {
  const { holder, position, rest } = sheet.cursor;
  if (position === null) return edit(sheet, { spare: [...sheet.spare, card] });
  const hand = sheet.cards[holder];
  if (![position, ...(rest ?? [])].some((at) => hand[at])) return advance(setCard(sheet, card));
  const order = orderOf(sheet, holder, orders);
  const [next = null, ...others] = rest ?? order.slice(order.indexOf(position) + 1);
  const typed = setCard(sheet, card);
  if (next === null && !isComplete(typed, holder)) return advance(typed);
  return moveCursor(typed, { holder, position: next, rest: others });
}

/**
 * With no card chosen, the spare cards go.
 * @param {Sheet} sheet
 */
export function clearCard(sheet) {
  if (cardAt(sheet, sheet.cursor)) return setCard(sheet, null);
  return sheet.spare.length ? edit(sheet, { spare: [] }) : sheet;
}

/**
 * With no history, as on a terminal that took the round over, the last card comes off.
 * @type {(sheet: Sheet) => Sheet}
 */
export function undo(sheet) {
  const { history } = sheet;
  if (sheet.lifted) return { ...sheet, lifted: null };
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

/** @type {(sheet: Sheet, step: number, orders?: Orders) => Sheet} */
export function stepPlace(sheet, step, orders = {}) {
  const { holder, position } = sheet.cursor;
  const places = allPlaces(sheet, orders);
  const own = places.filter((at) => at.holder === holder);
  const here = own.find((at) => at.position === position);
  const next = here ? around(places, places.indexOf(here) + step) : around(own, step > 0 ? 0 : -1);
  return moveCursor(sheet, { ...next, isChosen: true });
}

/** @type {(sheet: Sheet, step: number, orders?: Orders) => Sheet} */
export function stepHolder(sheet, step, orders = {}) {
  const { holders, cursor } = sheet;
  return goToHolder(sheet, around(holders, holders.indexOf(cursor.holder) + step), orders);
}

/** @type {(sheet: Sheet, holder: number, orders?: Orders) => Sheet} */
function goToHolder(sheet, holder, orders = {}) {
  const order = orderOf(sheet, holder, orders);
  const position = order.find((at) => !sheet.cards[holder][at]) ?? order[0];
  return moveCursor(sheet, { holder, position, isChosen: true });
}

/** @type {(sheet: Sheet, card: string | null) => Sheet} */
const setCard = (sheet, card) => withCards(sheet, [[sheet.cursor, card]]);

/** @type {(sheet: Sheet, laid: [Cursor, string | null][], spare?: readonly string[]) => Sheet} */
export function withCards(sheet, laid, spare = sheet.spare) {
  const cards = { ...sheet.cards };
  for (const [{ holder, position }, card] of laid) {
    cards[holder] = cards[holder].map((old, at) => (at === position ? card : old));
  }
  // A confirmed foul, or "no cards to show", was about the hand as it stood before.
  /** @param {readonly number[]} seats */
  const untouched = (seats) => seats.filter((seat) => cards[seat] === sheet.cards[seat]);
  const [confirmedFouls, unseen] = [untouched(sheet.confirmedFouls), untouched(sheet.unseen)];
  return edit(sheet, { cards, spare, confirmedFouls, unseen });
}

/**
 * Make changes that one undo takes back.
 * @type {(sheet: Sheet, changes: Partial<Undoable>) => Sheet}
 */
function edit(sheet, changes) {
  const { holders, size, history, lifted, ...before } = sheet;
  return { ...sheet, ...changes, lifted: null, history: [...history, before].slice(-UNDO_STEPS) };
}

/**
 * Move to the next open place, finishing this hand before any other.
 * @param {Sheet} sheet
 */
export function advance(sheet) {
  const { holder } = sheet.cursor;
  const [places, index] = [allPlaces(sheet), cursorIndex(sheet)];
  const onwards = [...places.slice(index), ...places.slice(0, index)];
  const open = onwards.filter((at) => isOpen(sheet, at));
  const next = open.find((at) => at.holder === holder) ?? open[0];
  return moveCursor(sheet, next ?? { holder, position: null });
}

/** @type {(sheet: Sheet, orders?: Orders) => Place[]} */
export const allPlaces = (sheet, orders = {}) =>
  sheet.holders.flatMap((holder) =>
    orderOf(sheet, holder, orders).map((position) => ({ holder, position })),
  );

/** @type {(sheet: Sheet, holder: number, orders: Orders) => readonly number[]} */
const orderOf = (sheet, holder, orders) => orders[holder] ?? [...sheet.cards[holder].keys()];

/** @param {Sheet} sheet */
const cursorIndex = ({ holders, size, cursor }) =>
  holders.indexOf(cursor.holder) * size + (cursor.position ?? 0);

/** @type {(sheet: Sheet, place: Cursor) => string | null} */
export const cardAt = ({ cards }, { holder, position }) =>
  position === null ? null : cards[holder][position];

/** @type {(sheet: Sheet, place: Place) => boolean} */
const isOpen = (sheet, place) => !cardAt(sheet, place) && !sheet.unseen.includes(place.holder);

/** @type {<T>(list: readonly T[], index: number) => T} */
const around = (list, index) => list[(index + list.length) % list.length];

/** @type {(seats: readonly number[], seat: number) => number[]} */
const without = (seats, seat) => seats.filter((each) => each !== seat);
