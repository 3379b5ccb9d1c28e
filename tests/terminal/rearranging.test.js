import assert from "node:assert/strict";
import { test } from "node:test";
import * as moves from "#terminal/model/rearranging.js";
import * as sheets from "#terminal/model/sheet.js";
import { hands, NO_CARDS } from "./support.js";

const put = (sheet, cards) =>
  cards.split(" ").reduce((each, card) => sheets.putCard(each, card), sheet);
const typed = (cards) => put(sheets.newSheet([0, 1, 2], [2], NO_CARDS), cards);
const at = (sheet, holder, position) => sheets.moveCursor(sheet, { holder, position });
const everyCard = ({ cards, spare }) => [...Object.values(cards).flat(), ...spare].filter(Boolean);

test("a missed card is inserted, the rest move on across hands, and entry carries on", () => {
  const sheet = put(moves.insertGap(at(typed("2c 4c 5c 6c"), 0, 1)), "3c 7c");
  assert.equal(hands(sheet), "2c 3c | 4c 5c | 6c 7c");
});

test("cards shift only as far as the next open place", () => {
  const sheet = put(at(typed("2c 3c 4c"), 2, 0), "As Kd");
  assert.equal(hands(moves.insertGap(at(sheet, 0, 0))), "- 2c | 3c 4c | As Kd");
  assert.equal(hands(moves.closeGap(at(sheet, 0, 0))), "3c 4c | - - | As Kd");
  assert.equal(hands(moves.closeGap(at(sheet, 1, 1))), "2c 3c | 4c As | Kd -");
});

test("a card pushed off the end is spare, and comes back when another is removed", () => {
  const pushed = put(moves.insertGap(at(typed("2c 4c 5c 5c 6c 7c"), 0, 1)), "3c");
  assert.deepEqual([hands(pushed), pushed.spare], ["2c 3c | 4c 5c | 5c 6c", ["7c"]]);
  const mended = moves.closeGap(at(pushed, 2, 0));
  assert.deepEqual([hands(mended), mended.spare], ["2c 3c | 4c 5c | 6c 7c", []]);
  assert.deepEqual(sheets.clearCard(pushed).spare, []);
});

test("removing a doubled card brings in the one that found no place", () => {
  const sheet = moves.closeGap(at(typed("2c 2c 3c 4c 5c 6c 7c"), 0, 0));
  assert.equal(hands(sheet), "2c 3c | 4c 5c | 6c 7c");
});

test("a seat with no cards to show is passed over", () => {
  const sheet = put(sheets.cycleSurrender(sheets.cycleSurrender(typed("2c 3c"))), "4c");
  const shifted = moves.insertGap(at(sheet, 0, 0));
  assert.deepEqual([hands(shifted), shifted.unseen], ["- 2c | - - | 3c 4c", [1]]);
});

test("two cards are swapped by key or by tap", () => {
  const lifted = moves.swapCards(at(typed("2c 3c 4c"), 0, 1));
  const byKey = moves.swapCards(sheets.stepPlace(lifted, 1));
  assert.equal(hands(byKey), "2c 4c | 3c - | - -");
  assert.deepEqual(moves.choosePlace(lifted, { holder: 1, position: 0 }), byKey);
});

test("the swap key twice lifts a hand, which moves to an empty seat or changes with another", () => {
  const lifted = moves.swapCards(moves.swapCards(at(typed("2c 3c 4c 5c"), 1, 0)));
  assert.equal(hands(moves.swapCards(at(lifted, 2, 1))), "2c 3c | - - | 4c 5c");
  assert.equal(hands(moves.swapHands(at(lifted, 0, 0))), "4c 5c | 2c 3c | - -");
  assert.deepEqual(moves.swapCards(lifted), { ...lifted, lifted: null });
  assert.deepEqual(sheets.undo(lifted), { ...lifted, lifted: null });
});

test("a confirmed foul lapses only in the hands that change", () => {
  const sheet = sheets.confirmFoul(sheets.confirmFoul(typed("2c 3c 4c 5c 6c 7c"), 1), 2);
  assert.deepEqual(moves.closeGap(at(sheet, 2, 0)).confirmedFouls, [1]);
});

test("from any place no move loses a card, and one undo takes it back", () => {
  for (const cards of ["2c 3c 4c", "2c 3c 4c 5c 6c 7c", "2c 3c 4c 5c 6c 7c 8c 9c"]) {
    for (const place of sheets.allPlaces(typed(cards))) {
      const sheet = sheets.moveCursor(typed(cards), place);
      const lift = (how) => ({ ...how(at(sheet, 0, 0)), cursor: place });
      const removed = sheets.cardAt(sheet, place);
      for (const [moved, ...gone] of [
        [moves.insertGap(sheet)],
        [moves.closeGap(sheet), removed],
        [moves.swapCards(lift(moves.swapCards))],
        [moves.swapHands(lift(moves.swapHands))],
      ]) {
        assert.deepEqual([...everyCard(moved), ...gone.filter(Boolean)].sort(), cards.split(" "));
        if (hands(moved) !== hands(sheet)) assert.deepEqual(sheets.undo(moved), sheet);
      }
    }
  }
});
