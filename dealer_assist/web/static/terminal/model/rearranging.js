// @ts-check
// Putting right cards that are in the wrong places. One undo takes back each of these.

import { advance, allPlaces, cardAt, moveCursor, withCards } from "./sheet.js";

/** @import { Cursor, Place, Sheet } from "./sheet.js" */

/**
 * Open a gap for a card that was skipped. With no open place to shift into, the last card is spare.
 * @param {Sheet} sheet
 */
export function insertGap(sheet) {
  if (!cardAt(sheet, sheet.cursor)) return sheet;
  const onwards = placesOnwards(sheet);
  const cards = [null, ...runOfCards(sheet, onwards)];
  const spare = [...cards.slice(onwards.length).filter((card) => card !== null), ...sheet.spare];
  return moveCursor(withCards(sheet, lay(onwards, cards), spare), onwards[0]);
}

/**
 * Take out the chosen card or gap. The cards after it move up, and so does a spare one.
 * @param {Sheet} sheet
 */
export function closeGap(sheet) {
  const onwards = placesOnwards(sheet);
  const run = runOfCards(sheet, onwards.slice(1));
  const [last = null, ...spare] = run.length + 1 === onwards.length ? sheet.spare : [];
  if (!cardAt(sheet, sheet.cursor) && !run.length && !last) return sheet;
  return advance(withCards(sheet, lay(onwards, [...run, last]), last ? spare : sheet.spare));
}

/**
 * Lift the chosen card, or change it over with the one lifted. At the same place again it lifts
 * the whole hand, and then puts it back.
 * @type {(sheet: Sheet) => Sheet}
 */
export function swapCards(sheet) {
  const { lifted, cursor } = sheet;
  const { holder, position } = cursor;
  if (!lifted) return { ...sheet, lifted: { holder, position } };
  if (lifted.position === null || position === null) return swapHands(sheet);
  if (lifted.holder === holder && lifted.position === position) return liftHand(sheet);
  const places = [
    { holder: lifted.holder, position: lifted.position },
    { holder, position },
  ];
  return advance(withCards(sheet, lay(places, [cardAt(sheet, cursor), cardAt(sheet, lifted)])));
}

/**
 * Lift the chosen hand, or change it over with the one lifted. With an empty seat that is a move.
 * @type {(sheet: Sheet) => Sheet}
 */
export function swapHands(sheet) {
  const { lifted, cursor, cards } = sheet;
  if (lifted?.position !== null) return liftHand(sheet);
  if (lifted.holder === cursor.holder) return putDown(sheet);
  /** @param {number} holder */
  const placesOf = (holder) => allPlaces(sheet).filter((at) => at.holder === holder);
  const places = [...placesOf(lifted.holder), ...placesOf(cursor.holder)];
  const laid = lay(places, [...cards[cursor.holder], ...cards[lifted.holder]]);
  return advance(withCards(sheet, laid));
}

/**
 * A tap chooses a place, and finishes a swap that has been begun.
 * @type {(sheet: Sheet, place: Place) => Sheet}
 */
export function choosePlace(sheet, place) {
  const chosen = moveCursor(sheet, { ...place, isChosen: true });
  return sheet.lifted ? swapCards(chosen) : chosen;
}

/** @type {(sheet: Sheet) => Sheet} */
export const putDown = (sheet) => ({ ...sheet, lifted: null });

/** @type {(sheet: Sheet) => Sheet} */
const liftHand = (sheet) => ({ ...sheet, lifted: { holder: sheet.cursor.holder, position: null } });

/**
 * From the cursor to the end, passing over the seats that have no cards to show.
 * @param {Sheet} sheet
 */
function placesOnwards(sheet) {
  const { holder, position } = sheet.cursor;
  const places = allPlaces(sheet).filter((at) => !sheet.unseen.includes(at.holder));
  const start = places.findIndex((at) => at.holder === holder && at.position === position);
  return start < 0 ? [] : places.slice(start);
}

/** @type {(sheet: Sheet, places: readonly Cursor[]) => (string | null)[]} */
function runOfCards(sheet, places) {
  const cards = places.map((place) => cardAt(sheet, place));
  return cards.includes(null) ? cards.slice(0, cards.indexOf(null)) : cards;
}

/** @type {(places: Place[], cards: (string | null)[]) => [Place, string | null][]} */
const lay = (places, cards) =>
  places.slice(0, cards.length).map((place, index) => [place, cards[index]]);
