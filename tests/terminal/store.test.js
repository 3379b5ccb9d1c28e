import assert from "node:assert/strict";
import { test } from "node:test";
import { takeTable } from "#terminal/model/answers.js";
import { toggleSound, warn } from "#terminal/model/state.js";
import { enter, fakeStorage, hands, idleTable, openStore, tableInRound } from "./support.js";

test("nothing but the store can change the state, at any depth", () => {
  const store = openStore({ table: tableInRound() });
  const { state } = store;
  assert.throws(() => Object.assign(store, { state: {} }), TypeError);
  assert.throws(() => Object.assign(state, { typed: "a" }), TypeError);
  assert.throws(() => state.draft.sheet.cards[0].fill("As"), TypeError);
  assert.throws(() => state.table.round.holders.pop(), TypeError);
});

test("an alarm is heard only with the sound on", () => {
  let beeps = 0;
  const store = openStore({ beep: () => beeps++ });
  store.apply(warn, "Unheard");
  assert.equal(beeps, 0);
  store.apply(toggleSound);
  store.apply(warn, "Heard");
  store.apply(takeTable, idleTable());
  assert.equal(beeps, 2);
});

test("only the tab in use saves, and another carries on from it when it is used", () => {
  const storage = fakeStorage();
  const forgotten = openStore({ storage, table: idleTable() });
  const used = openStore({ storage, table: tableInRound() });
  enter(used, "As");
  used.publish();
  forgotten.publish();
  assert.deepEqual([forgotten.isTabInUse(), used.isTabInUse()], [false, true]);

  forgotten.useThisTab();
  assert.equal(hands(forgotten.state.draft.sheet), "As - | - - | - -");
  assert.equal(forgotten.state.table, null, "its table is from before the round");
  assert.equal(used.isTabInUse(), false);
});
