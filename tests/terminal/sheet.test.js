import assert from "node:assert/strict";
import { test } from "node:test";
import * as sheets from "#terminal/model/sheet.js";
import { hands, NO_CARDS } from "./support.js";

const blank = (cards = {}) => sheets.newSheet([0, 1, 2], [2], { ...NO_CARDS, cards });
const put = (sheet, cards) =>
  cards.split(" ").reduce((each, card) => sheets.putCard(each, card), sheet);
const at = (sheet, holder, position) => sheets.moveCursor(sheet, { holder, position });
const place = ({ cursor }) => [cursor.holder, cursor.position];

test("a hand is finished before the next, and then the first open place is taken", () => {
  const sheet = put(at(blank(), 2, 1), "As Kd 2c");
  assert.equal(hands(sheet), "2c - | - - | Kd As");
  assert.equal(sheets.openPlaces(sheet), 3);
});

test("a hand with a gap is retyped in order, and none of it spills into the next", () => {
  const started = (cards) => at(sheets.newSheet([1, 2], [4], { ...NO_CARDS, cards }), 1, 0);
  const gap = put(started({ 1: ["2c", "3c", null, "5c"] }), "As Ks Qs Js");
  assert.deepEqual([hands(gap), gap.cursor.position], ["As Ks Qs Js | - - - -", null]);
  const half = put(started({ 1: ["2c", "3c"] }), "As Ks Qs Js 9h");
  assert.equal(hands(half), "As Ks Qs Js | 9h - - -");
});

test("a full sheet has no chosen place until an arrow picks one", () => {
  const sheet = put(blank(), "2c 3c 4c 5c 6c 7c");
  assert.deepEqual(sheet.cursor, { holder: 2, position: null });
  assert.equal(sheets.clearCard(sheet), sheet);
  assert.deepEqual(place(sheets.stepPlace(sheet, -1)), [2, 1]);
  assert.deepEqual(place(sheets.stepPlace(sheet, 1)), [2, 0]);
});

test("the arrows go round the sheet", () => {
  assert.deepEqual(place(sheets.stepPlace(blank(), -1)), [2, 1]);
  assert.deepEqual(place(sheets.stepHolder(blank({ 2: ["As"] }), -1)), [2, 1]);
  assert.deepEqual(place(sheets.stepHolder(at(blank(), 2, 0), 1)), [0, 0]);
});

test("one undo takes back any one edit", () => {
  const sheet = at(put(blank(), "2c 3c 4c"), 1, 0);
  const edited = [
    sheets.putCard(sheet, "As"),
    sheets.clearCard(sheet),
    sheets.cycleSurrender(sheet),
    sheets.confirmFoul(sheet, 1),
  ];
  for (const each of edited) {
    assert.notDeepEqual(sheets.entryOf(each), sheets.entryOf(sheet));
    assert.deepEqual(sheets.undo(each), sheet);
  }
});

test("with no history, each undo takes the last card off", () => {
  const sheet = sheets.undo(sheets.undo(blank({ 0: ["2c", "3c"], 1: ["4c"] })));
  assert.equal(hands(sheet), "2c - | - - | - -");
});

test("an empty seat surrenders, then has no cards to show, then plays on", () => {
  const surrendered = sheets.cycleSurrender(at(blank(), 1, 0));
  assert.deepEqual([surrendered.surrendered, sheets.openPlaces(surrendered)], [[1], 6]);
  const unseen = sheets.cycleSurrender(surrendered);
  assert.deepEqual([unseen.cursor.holder, sheets.openPlaces(unseen)], [2, 4]);
  const playing = sheets.cycleSurrender(at(unseen, 1, 0));
  assert.deepEqual([playing.surrendered, sheets.openPlaces(playing)], [[], 6]);
});

test("a confirmed foul lapses when a card of that hand changes", () => {
  const sheet = sheets.confirmFoul(put(blank(), "2c 3c 4c 5c"), 1);
  assert.deepEqual(put(sheet, "6c").confirmedFouls, [1]);
  assert.deepEqual(put(at(sheet, 1, 0), "6c").confirmedFouls, []);
});
