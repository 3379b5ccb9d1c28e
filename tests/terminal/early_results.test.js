import assert from "node:assert/strict";
import { test } from "node:test";
import { enterCard } from "#terminal/model/dealing.js";
import { replaceSheet, withDraft } from "#terminal/model/draft.js";
import { changedResults, earlyResult } from "#terminal/model/early_results.js";
import { takeInspection } from "#terminal/model/inspection.js";
import { entryOf } from "#terminal/model/sheet.js";
import { enter, NOTHING_WRONG, openStore, tableInRound } from "./support.js";

const move = (action) => ({ action, amount: { minor: 500, text: "£5.00" } });

function answer(store, action, entry = entryOf(store.state.draft.sheet)) {
  store.apply(takeInspection, entry, { ...NOTHING_WRONG, results: { 1: move(action) } });
}

function retype(store, holder, cards) {
  const { sheet } = store.state.draft;
  store.apply(replaceSheet, { ...sheet, cards: { ...sheet.cards, [holder]: cards } });
}

function paidSeat() {
  const store = openStore({ table: tableInRound() });
  enter(store, "2s 3s As Ah");
  answer(store, "PAY");
  return store;
}

test("a result stays while other seats are entered", () => {
  const store = paidSeat();
  store.apply(enterCard, "Kd");
  assert.deepEqual(earlyResult(store.state, 1), { text: "PAY £5.00", earlier: [] });
  assert.equal(earlyResult(store.state, 2), null);
});

for (const holder of [0, 1]) {
  test(`an edit of holder ${holder} hides the result, and a changed one is pointed out`, () => {
    const store = paidSeat();
    const { alarms } = store.state;
    retype(store, holder, ["9c", "9d"]);
    assert.equal(earlyResult(store.state, 1), null);
    answer(store, "TAKE");
    answer(store, "TAKE");
    assert.deepEqual(changedResults(store.state), ["Seat 1 is now TAKE £5.00, not PAY £5.00"]);
    assert.equal(store.state.alarms, alarms + 1);
  });
}

test("a result that came too late to be shown is not called a change", () => {
  const store = openStore({ table: tableInRound() });
  enter(store, "2s 3s As Ah");
  const stale = entryOf(store.state.draft.sheet);
  retype(store, 1, ["2c", "2d"]);
  answer(store, "PAY", stale);
  answer(store, "TAKE");
  assert.deepEqual(earlyResult(store.state, 1), { text: "TAKE £5.00", earlier: [] });
});

test("a late entry tells nobody to move chips", () => {
  assert.equal(earlyResult(withDraft(paidSeat().state, { isLate: true }), 1), null);
});
