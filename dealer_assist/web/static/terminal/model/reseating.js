// @ts-check
// What an amendment of the bets does to the cards that are already in.

import { advance } from "./sheet.js";

/** @import { Entry, Hand } from "./api_types.js" */
/** @import { Sheet, Undoable } from "./sheet.js" */
/** @typedef {Readonly<Record<number, number>>} SeatMoves From the old seat to the new. */

/**
 * A bet that leaves one seat as another seat gains one was keyed at the wrong seat.
 * @type {(before: readonly number[], after: readonly number[]) => SeatMoves}
 */
export function seatMoves(before, after) {
  const added = after.filter((seat) => !before.includes(seat));
  const removed = before.filter((seat) => !after.includes(seat)).slice(0, added.length);
  return Object.fromEntries(removed.map((seat, index) => [seat, added[index]]));
}

/**
 * The same bets in the same order, at other seats: the hands keep their order round the table.
 * @type {(before: readonly number[], after: readonly number[]) => SeatMoves}
 */
export const rowMoves = (before, after) =>
  Object.fromEntries(
    before.map((seat, at) => [seat, after[at]]).filter(([from, to]) => from !== to),
  );

/** @type {(entry: Entry, holders: readonly number[], size: number, moves: SeatMoves) => Entry} */
export const reseatEntry = (entry, holders, size, moves) => ({
  cards: reseatCards(entry.cards, holders, size, moves),
  surrendered: reseat(entry.surrendered, holders, moves),
  confirmed_fouls: reseat(entry.confirmed_fouls, holders, moves),
});

/**
 * The undo steps are reseated too, so that none brings back a seat that has no bet.
 * @type {(sheet: Sheet, holders: readonly number[], moves: SeatMoves) => Sheet}
 */
export function reseatSheet(sheet, holders, moves) {
  /** @type {(step: Undoable) => Undoable} */
  function reseatStep({ cards, surrendered, confirmedFouls, unseen, spare, cursor }) {
    const [holder] = reseat([cursor.holder], holders, moves);
    return {
      cards: reseatCards(cards, holders, sheet.size, moves),
      surrendered: reseat(surrendered, holders, moves),
      confirmedFouls: reseat(confirmedFouls, holders, moves),
      unseen: reseat(unseen, holders, moves),
      spare,
      cursor: holder === undefined ? { holder: holders[0], position: null } : { ...cursor, holder },
    };
  }
  const history = sheet.history.map(reseatStep);
  return advance({ ...sheet, ...reseatStep(sheet), holders, history, lifted: null });
}

/**
 * The results that have been shown go with their hands.
 * @type {<R>(shown: Record<number, R>, holders: readonly number[], moves: SeatMoves) => Record<number, R>}
 */
export const reseatResults = (shown, holders, moves) =>
  Object.fromEntries(
    Object.entries(shown).flatMap(([seat, results]) =>
      reseat([+seat], holders, moves).map((to) => [to, results]),
    ),
  );

/** @type {(seats: readonly number[], holders: readonly number[], moves: SeatMoves) => number[]} */
const reseat = (seats, holders, moves) =>
  seats.map((seat) => moves[seat] ?? seat).filter((seat) => holders.includes(seat));

/**
 * @param {Entry["cards"]} cards
 * @param {readonly number[]} holders
 * @param {number} size
 * @param {SeatMoves} moves
 * @returns {Record<number, Hand>}
 */
function reseatCards(cards, holders, size, moves) {
  const moved = Object.fromEntries(Object.entries(moves).map(([from, to]) => [to, cards[+from]]));
  const hand = (/** @type {number} */ at) => moved[at] ?? cards[at] ?? Array(size).fill(null);
  return Object.fromEntries(holders.map((holder) => [holder, hand(holder)]));
}
