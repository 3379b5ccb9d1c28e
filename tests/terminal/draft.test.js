import assert from "node:assert/strict";
import { test } from "node:test";
import { takeTable } from "#terminal/model/answers.js";
import {
  editSheet,
  markAllSet,
  stepAcross,
  stepAlong,
  typeCardKey,
} from "#terminal/model/dealing.js";
import { dropSnapshot } from "#terminal/model/draft.js";
import { doubts, problems, takeInspection } from "#terminal/model/inspection.js";
import { entryOf, moveCursor, stepPlace, undo } from "#terminal/model/sheet.js";
import { phase } from "#terminal/model/state.js";
import { enter, hands, idleTable, NOTHING_WRONG, openStore, tableInRound } from "./support.js";

const onScreen = (store) => hands(store.state.draft.sheet);
const unsent = (store) => store.state.draft.unsent.map(({ entry }) => hands(entry));

function save(store, found = {}) {
  for (const snapshot of store.state.draft.unsent) {
    store.apply(takeInspection, snapshot.entry, { ...NOTHING_WRONG, ...found });
    store.apply(dropSnapshot, snapshot);
  }
}

function inRound() {
  const store = openStore({ table: tableInRound() });
  save(store);
  return store;
}

test("keys spell cards, a second rank replaces the first, and a stray key is refused", () => {
  const store = inRound();
  for (const key of "10hqksjokerav") store.apply(typeCardKey, key);
  assert.equal(onScreen(store), "Th Ks | Jk - | - -");
  assert.match(store.state.notice.text, /^AV is not a card/);
  assert.equal(store.state.typed, "");
});

test("every completed version of a hand is queued, and of the rest only the last", () => {
  const store = inRound();
  enter(store, "As Kd");
  store.apply(editSheet, undo);
  enter(store, "Qd 2c");
  assert.deepEqual(unsent(store), ["As Kd | - - | - -", "As Qd | - - | - -", "As Qd | 2c - | - -"]);
  assert.deepEqual(
    store.state.draft.unsent.map((each) => each.revision),
    [2, 4, 5],
  );
});

test("moving the cursor is no new revision", () => {
  const store = inRound();
  store.apply(editSheet, stepPlace, 1);
  assert.deepEqual([store.state.draft.revision, unsent(store)], [0, []]);
});

test("a snapshot that could wait does not hold back the removal that it replaces", () => {
  const store = inRound();
  store.apply(markAllSet);
  save(store);
  enter(store, "As");
  assert.equal(store.state.draft.unsent[0].canWait, true);
  store.apply(editSheet, undo);
  enter(store, "Kd");
  assert.deepEqual(
    store.state.draft.unsent.map((each) => each.canWait),
    [false],
  );
});

test("a terminal that takes a round over starts from the server's cards", () => {
  const store = openStore({ table: tableInRound({ revision: 7, cards: { 0: ["As", "Kd"] } }) });
  assert.equal(phase(store.state), "entry");
  enter(store, "2c");
  assert.deepEqual([store.state.draft.revision, onScreen(store)], [8, "As Kd | 2c - | - -"]);
  assert.deepEqual(doubts(store.state), []);
});

test("the server's cards replace neither unsent cards nor later ones", () => {
  const store = inRound();
  enter(store, "As Kd");
  store.apply(takeTable, tableInRound({ revision: 9, cards: { 0: ["2c"] } }));
  assert.equal(onScreen(store), "As Kd | - - | - -");
  save(store);
  store.apply(takeTable, tableInRound({ revision: 1, cards: { 0: ["As"] } }));
  assert.deepEqual([store.state.draft.revision, onScreen(store)], [2, "As Kd | - - | - -"]);
});

test("cards changed at another terminal are taken, with an alarm and a second look", () => {
  const store = inRound();
  enter(store, "As");
  save(store);
  store.apply(takeTable, tableInRound({ revision: 1, cards: { 0: ["2c"] } }));
  assert.equal(onScreen(store), "2c - | - - | - -");
  assert.equal(store.state.alarms, 1);
  assert.match(doubts(store.state)[0], /^Another terminal/);
});

test("cards never pass to another round, even one with the same number", () => {
  const store = inRound();
  enter(store, "As Kd");
  store.apply(takeTable, tableInRound({ key: "after-a-restore" }));
  assert.deepEqual([phase(store.state), unsent(store)], ["dealing", ["- - | - - | - -"]]);
  assert.match(store.state.notice.text, /^Round 1 has already ended/);
  store.apply(takeTable, idleTable());
  assert.equal(store.state.draft, null);
});

test("a card too many is a doubt until it is taken back", () => {
  const store = inRound();
  enter(store, "2c 3c 4c 5c 6c 7c 8c");
  assert.equal(onScreen(store), "2c 3c | 4c 5c | 6c 7c");
  assert.match(doubts(store.state)[0], /^No place is left for 8c/);
  store.apply(editSheet, undo);
  assert.deepEqual(doubts(store.state), []);
});

test("a card after the end of a retyped hand is refused, and reaches no other seat", () => {
  const store = inRound();
  enter(store, "2c 3c");
  store.apply(editSheet, moveCursor, { holder: 0, position: 0 });
  enter(store, "As Kd Qh");
  assert.equal(onScreen(store), "As Kd | - - | - -");
  assert.match(store.state.notice.text, /^Qh was not entered: the bank is full/);
});

test("the arrows and retyping follow the house's hand as it is shown", () => {
  const store = inRound();
  const chosen = () => Object.values(store.state.draft.sheet.cursor).slice(0, 2);
  enter(store, "2c As");
  save(store, { house_setting: "As / 2c" });
  store.apply(stepAlong, -1);
  assert.deepEqual(chosen(), [0, 0]);
  store.apply(stepAlong, -1);
  assert.deepEqual(chosen(), [0, 1]);
  store.apply(stepAcross, 1);
  store.apply(stepAcross, -1);
  enter(store, "Kd 3c");
  assert.deepEqual([onScreen(store), chosen()], ["3c Kd | - - | - -", [0, null]]);
});

test("that every player has set is learned from the server", () => {
  const store = inRound();
  store.apply(takeTable, tableInRound({ all_set: true }));
  assert.equal(phase(store.state), "entry");
  assert.equal(phase(openStore({ table: tableInRound({ all_set: true }) }).state), "entry");
});

test("a problem raises one alarm, and is shown only while its cards are", () => {
  const store = inRound();
  enter(store, "As Kd 2c As");
  const fault = { holder: 1, position: 1, card: "As", message: "As was already seen" };
  const found = { ...NOTHING_WRONG, faults: [fault], fouls: { 1: "low hand is higher" } };
  const entry = entryOf(store.state.draft.sheet);
  store.apply(takeInspection, entry, found);
  store.apply(takeInspection, entry, found);
  assert.equal(store.state.alarms, 1);
  assert.deepEqual(
    problems(store.state).map((each) => each.foulSeat ?? each.text),
    [fault.message, 1],
  );
  store.apply(editSheet, undo);
  assert.deepEqual(problems(store.state), []);
});
