import assert from "node:assert/strict";
import { test } from "node:test";
import { planAmendment } from "#terminal/model/amending.js";
import { setPending, takeTable } from "#terminal/model/answers.js";
import { editSheet } from "#terminal/model/dealing.js";
import { withDraft } from "#terminal/model/draft.js";
import { doubts } from "#terminal/model/inspection.js";
import { takeProposals } from "#terminal/model/reads.js";
import { cycleSurrender, undo } from "#terminal/model/sheet.js";
import { enter, hands, openStore, proposals, tableInRound, withCameraOn } from "./support.js";

const bet = (minor) => ({ amount: { minor } });
const wagers = { bets: { 1: bet(2500), 2: bet(1000) }, banker_seat: null, cover: null };

function withCards() {
  const store = openStore({ table: tableInRound({ wagers }) });
  enter(store, "As Kd 2c 3c 4c");
  return store;
}

const plan = (store, bets) => planAmendment(store.state, { bets, banker_seat: null, cover: "" });

/** The server has recorded it, and has dropped the cards of any seat that it removed. */
function amend(store, bets) {
  const { seatMoves } = plan(store, bets);
  store.apply(setPending, { action: "bets-amendment", dealer: "dealer", seatMoves });
  const holders = [0, ...Object.keys(bets).map(Number)];
  store.apply(takeTable, tableInRound({ holders, revision: 9, all_set: true }));
}

test("the pit boss reads only what changes", () => {
  const store = withCards();
  assert.deepEqual(plan(store, { 1: "25.00", 2: "10" }).lines, []);
  assert.deepEqual(plan(store, { 1: "250" }).lines, [
    "Seat 1: 250, not 25",
    "Seat 2: no bet, and its cards (4c) come off",
  ]);
  assert.deepEqual(plan(store, { 2: "10", 3: "25" }).lines, [
    "Seat 1: no bet, and its cards go to seat 3",
    "Seat 3: a new bet of 25",
  ]);
});

test("a bet keyed at the wrong seat takes its cards and its surrender with it", () => {
  const store = withCards();
  store.apply(editSheet, cycleSurrender);
  amend(store, { 1: "25", 3: "10" });
  const { sheet, unsent } = store.state.draft;
  assert.deepEqual([sheet.cards[3], sheet.surrendered], [["4c", null], [3]]);
  assert.deepEqual([unsent.at(-1).revision, unsent.at(-1).entry.cards], [10, sheet.cards]);
  assert.deepEqual(sheet.cursor, { holder: 3, position: 1 });
});

test("a row of bets keyed one seat out keeps its hands in order", () => {
  const store = withCards();
  assert.deepEqual(plan(store, { 2: "25", 3: "10" }).lines, [
    "Seat 1: no bet, and its cards go to seat 2",
    "Seat 2: 25, not 10, and its cards go to seat 3",
    "Seat 3: a new bet of 10",
  ]);
  amend(store, { 2: "25", 3: "10" });
  assert.deepEqual(store.state.draft.sheet.cards, {
    0: ["As", "Kd"],
    2: ["2c", "3c"],
    3: ["4c", null],
  });
});

test("among equal bets the row moves too, unless the emptied seat has no cards", () => {
  const moves = (cards) =>
    plan(openStore({ table: tableInRound({ wagers, cards }) }), { 2: null, 3: null }).seatMoves;
  assert.deepEqual(moves({ 1: ["2c"], 2: ["3c"] }), { 1: 2, 2: 3 });
  assert.deepEqual(moves({ 2: ["3c"] }), { 1: 3 });
});

test("a removed seat is gone from the sheet, the snapshots and every undo step", () => {
  const store = withCards();
  amend(store, { 2: "10" });
  assert.equal(hands(store.state.draft.sheet), "As Kd | 4c -");
  assert.deepEqual(doubts(store.state), []);
  for (let step = 0; step < 5; step++) store.apply(editSheet, undo);
  const { sheet, unsent } = store.state.draft;
  assert.equal(hands(sheet), "- - | - -");
  for (const { entry } of unsent) assert.deepEqual(Object.keys(entry.cards), ["0", "2"]);
});

test("a seat added at another terminal gets empty places, and unsent cards are kept", () => {
  const store = withCards();
  store.apply(takeTable, tableInRound({ holders: [0, 1, 2, 3] }));
  assert.equal(hands(store.state.draft.sheet), "As Kd | 2c 3c | 4c - | - -");
});

for (const [mode, cards] of [
  ["overhead", "As Kd | 2c 3c | - -"],
  ["one-seat", "As Kd | - - | 2c 3c"],
]) {
  test(`a row of bets moves one seat on, over cards read by a camera: ${mode}`, () => {
    const table = withCameraOn(tableInRound({ wagers, all_set: true }), { mode });
    const store = openStore({ table });
    store.apply(takeProposals, "key-1", proposals({ 0: "As Kd", 2: "2c 3c" }));
    amend(store, { 2: "25", 3: "10" });
    assert.equal(hands(store.state.draft.sheet), cards);
  });
}

test("a result that has been shown goes with its hand, and is not held against another", () => {
  const store = withCards();
  store.apply(withDraft, { shown: { 1: ["PAY £25.00"], 2: ["TAKE £10.00"] } });
  amend(store, { 2: "25", 3: "10" });
  assert.deepEqual(store.state.draft.shown, { 2: ["PAY £25.00"], 3: ["TAKE £10.00"] });
});
