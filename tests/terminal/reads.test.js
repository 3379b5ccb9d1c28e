import assert from "node:assert/strict";
import { test } from "node:test";
import { setPending, takeTable } from "#terminal/model/answers.js";
import * as dealing from "#terminal/model/dealing.js";
import { doubtedPlaces, readAt } from "#terminal/model/proposals.js";
import { holdersToRead, takeProposals } from "#terminal/model/reads.js";
import { choosePlace, swapCards } from "#terminal/model/rearranging.js";
import { advance, clearCard, cycleSurrender, undo } from "#terminal/model/sheet.js";
import { withCamera } from "#terminal/model/state.js";
import { enter, hands, openStore, proposals, tableInRound, withCameraOn } from "./support.js";

const ROUND = { all_set: true };

function start(camera) {
  const store = openStore({ table: withCameraOn(tableInRound(ROUND), camera) });
  const edit = (change, ...values) => store.apply(dealing.editSheet, change, ...values);
  return {
    store,
    edit,
    read: (texts) => store.apply(takeProposals, "key-1", proposals(texts)),
    choose: (holder, position) => edit(choosePlace, { holder, position }),
    cards: () => hands(store.state.draft.sheet),
    cursor() {
      const { holder, position } = store.state.draft.sheet.cursor;
      return [holder, position];
    },
  };
}

test("sure cards land in their own seats and places, and go to the server", () => {
  const { store, read, cards, cursor } = start();
  read({ 0: "As Kd", 2: "2c 3c" });
  assert.deepEqual([cards(), cursor()], ["As Kd | - - | 2c 3c", [1, 0]]);
  assert.equal(hands(store.state.draft.unsent.at(-1).entry), cards());
  assert.deepEqual(holdersToRead(store.state), [1]);
});

test("a doubted card stays out of the draft until the dealer enters it", () => {
  const { store, read, cards, cursor } = start();
  read({ 0: "As Kd", 1: "7h 8h?", 2: "? 3c" });
  assert.deepEqual([cards(), cursor()], ["As Kd | 7h - | - 3c", [1, 1]]);
  assert.equal(dealing.hasEveryCard(store.state), false);
  enter(store, dealing.suggestion(store.state).card);
  assert.deepEqual([cursor(), dealing.suggestion(store.state)], [[2, 0], null]);
  enter(store, "2c");
  assert.deepEqual([cards(), doubtedPlaces(store.state.draft)], ["As Kd | 7h 8h | 2c 3c", []]);
});

test("a better frame settles a doubt, but never changes a complete hand", () => {
  const { read, cards } = start();
  read({ 0: "As Kd", 1: "7h 8h?" });
  read({ 0: "As Kh", 1: "7h 9h" });
  assert.equal(cards(), "As Kd | 7h 9h | - -");
});

test("nothing is laid during a half-typed card or a swap, or from another round", () => {
  const { store, read, edit, cards } = start();
  store.apply(takeProposals, "key-0", proposals({ 1: "7h 8h" }));
  store.apply(dealing.typeCardKey, "a");
  read({ 1: "7h 8h" });
  edit(swapCards);
  read({ 1: "7h 8h" });
  assert.equal(cards(), "- - | - - | - -");
});

test("a hand that the dealer has touched is left to the dealer, and keeps the cursor", () => {
  const { store, read, cards, cursor } = start();
  enter(store, "Kd");
  read({ 0: "As Kd", 1: "7h 8h?" });
  assert.deepEqual([cards(), cursor()], ["Kd - | 7h - | - -", [0, 1]]);
  assert.deepEqual(holdersToRead(store.state), [1, 2]);
});

test("a read card that the dealer clears or changes does not come back", () => {
  const { store, read, edit, choose, cards } = start();
  read({ 0: "As Kd", 1: "7h 8h" });
  choose(0, 1);
  edit(clearCard);
  choose(1, 0);
  enter(store, "7d");
  read({ 0: "As Kd", 1: "7h 8h" });
  assert.equal(cards(), "As - | 7d 8h | - -");
  const isRead = (position) => Boolean(readAt(store.state.draft, { holder: 1, position }));
  assert.deepEqual([isRead(0), isRead(1)], [false, true]);
});

test("cards typed for a hand that was read just before do not fall into the next seat", () => {
  const { store, read, edit, cards } = start();
  read({ 0: "As Kd" });
  enter(store, "Kd As");
  assert.equal(cards(), "As Kd | - - | - -");
  assert.match(store.state.notice.text, /the camera has read it for the bank/);
  edit(advance);
  enter(store, "7h");
  assert.equal(cards(), "As Kd | 7h - | - -");
});

test("nor do those of a read hand that the dealer's typing comes to", () => {
  const { store, read, cards } = start();
  read({ 1: "7h 8h" });
  enter(store, "As Kd 7h 8h");
  assert.equal(cards(), "As Kd | 7h 8h | - -");
});

test("a place that the dealer has chosen keeps the cursor when a doubt comes", () => {
  const { read, choose, cursor } = start();
  choose(2, 0);
  read({ 1: "7h 8h?" });
  assert.deepEqual(cursor(), [2, 0]);
});

test("the enlarged picture makes way when there are cards to check", () => {
  const { store, read } = start();
  store.apply(withCamera, { isEnlarged: true });
  read({ 0: "As Kd" });
  assert.equal(store.state.camera.isEnlarged, true);
  read({ 1: "7h 8h", 2: "2c 3c" });
  assert.equal(store.state.camera.isEnlarged, false);
});

test("undo takes back what the dealer did, and leaves what was read since", () => {
  const { store, read, edit, cards } = start();
  enter(store, "As");
  read({ 1: "7h 8h" });
  edit(undo);
  assert.equal(cards(), "- - | 7h 8h | - -");
});

test("a surrendered seat is read, unless it has no cards to show", () => {
  const { store, edit, choose } = start();
  choose(1, 0);
  edit(cycleSurrender);
  assert.deepEqual(holdersToRead(store.state), [0, 1, 2]);
  edit(cycleSurrender);
  assert.deepEqual(holdersToRead(store.state), [0, 2]);
});

test("nothing is read into a late entry, or a round that is being recorded", () => {
  for (const change of [
    [dealing.setLateEntry, true],
    [setPending, { action: "void" }],
  ]) {
    const { store, read, cards } = start();
    store.apply(...change);
    read({ 0: "As Kd" });
    assert.deepEqual([cards(), holdersToRead(store.state)], ["- - | - - | - -", []]);
  }
});

test("a camera for one seat reads the cursor's hand, and waits there for a doubt", () => {
  const { store, read, cards } = start({ mode: "one-seat" });
  assert.deepEqual(holdersToRead(store.state), [0]);
  read({ 0: "As Kd" });
  read({ 1: "7h ?" });
  assert.deepEqual(holdersToRead(store.state), [1]);
  read({ 1: "2c 3c" });
  assert.equal(cards(), "As Kd | 7h - | - -", "the tablet has moved on to another seat");
  enter(store, "8h");
  assert.deepEqual(holdersToRead(store.state), [2]);
});

test("a doubt does not follow cards that an amendment moves to another seat", () => {
  const { store, read, cards } = start();
  read({ 0: "As Kd?", 2: "2c 3c?" });
  store.apply(setPending, { action: "bets-amendment", dealer: "dealer", seatMoves: { 2: 3 } });
  store.apply(takeTable, withCameraOn(tableInRound({ ...ROUND, holders: [0, 1, 3] })));
  assert.equal(cards(), "As - | - - | 2c -");
  assert.deepEqual(doubtedPlaces(store.state.draft), [{ holder: 0, position: 1 }]);
});
