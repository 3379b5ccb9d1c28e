import assert from "node:assert/strict";
import { test } from "node:test";
import { takeTable } from "#terminal/model/answers.js";
import * as betting from "#terminal/model/betting.js";
import { GAME, idleTable, openStore } from "./support.js";

const FIXED_STAKE = { ...GAME, has_fixed_stake: true };

const atTable = (changes) => openStore({ table: idleTable(changes) });
const toLock = (store) => betting.betsToLock(store.state);

function type(store, seat, keys) {
  store.apply(betting.chooseSeat, seat);
  for (const key of keys) store.apply(betting.typeAmount, key);
}

test("the first key at a seat replaces its amount, and erasing takes one key off", () => {
  const store = atTable();
  type(store, 1, "25");
  type(store, 3, "5");
  type(store, 1, "105");
  store.apply(betting.eraseKey);
  assert.deepEqual(toLock(store), { bets: { 1: "10", 3: "5" }, banker_seat: null, cover: "" });
});

test("stepping goes round the table both ways", () => {
  const store = atTable();
  store.apply(betting.stepSeat, -1);
  assert.equal(store.state.betting.seat, 3);
  store.apply(betting.stepSeat, 1);
  assert.equal(store.state.betting.seat, 1);
});

test("chips add up exactly, and never wipe an amount that cannot be read", () => {
  const store = atTable();
  type(store, 1, "0.1");
  store.apply(betting.addChip, 20);
  type(store, 2, "1,00");
  store.apply(betting.addChip, 500);
  assert.deepEqual(toLock(store).bets, { 1: "0.30", 2: "1,00" });
  assert.match(store.state.notice.text, /A chip cannot be added/);
});

test("Space belongs to an amount from its first key until its seat is left", () => {
  const store = atTable({ turn: { seat: 2 } });
  const takesSpace = () => betting.takesAmountKey(store.state, " ");
  assert.equal(takesSpace(), false);
  type(store, 1, "10  000");
  type(store, 2, "1 000 000 ");
  assert.equal(takesSpace(), true);
  store.apply(betting.stepSeat, 1);
  assert.equal(takesSpace(), false);
  assert.deepEqual(toLock(store), { bets: { 1: "10000" }, banker_seat: 2, cover: "1000000" });
  store.apply(betting.addChip, 500);
  assert.equal(takesSpace(), false);
});

test("a stray sign stays in an amount, and a command's letter does not", () => {
  const store = atTable();
  type(store, 1, "12");
  const taken = [...":'/rn?"].filter((key) => betting.takesAmountKey(store.state, key));
  assert.deepEqual(taken, [...":'/"]);
});

test("with a fixed stake a seat is in or out, and no amount is sent", () => {
  const store = atTable({ game: FIXED_STAKE });
  for (const seat of [1, 2, 3, 2, 9]) store.apply(betting.chooseSeat, seat);
  assert.deepEqual(toLock(store).bets, { 1: null, 3: null });
});

test("a re-deal is for the seats that the server names", () => {
  const store = atTable({ game: FIXED_STAKE, redeal_seats: [2, 3] });
  store.apply(betting.chooseSeat, 1);
  assert.deepEqual(toLock(store).bets, { 2: null, 3: null });
});

test("a bet does not become a cover, nor a cover a bet, when the bank moves on", () => {
  const store = atTable({ turn: { seat: 1 } });
  type(store, 1, "100");
  type(store, 2, "5");
  assert.deepEqual(toLock(store), { bets: { 2: "5" }, banker_seat: 1, cover: "100" });
  store.apply(takeTable, idleTable({ turn: { seat: 2 } }));
  assert.deepEqual(toLock(store), { bets: {}, banker_seat: 2, cover: "" });
});

test("the same bets leave out a player who has gone", () => {
  const bets = { 1: { amount: { minor: 250 } }, 2: { amount: { minor: 500 } } };
  const last_wagers = { bets, banker_seat: 3, cover: { minor: 9000 } };
  const store = atTable({ players: { 1: "", 3: "" }, turn: { seat: 3 }, last_wagers });
  store.apply(betting.sameBets);
  assert.deepEqual(toLock(store), { bets: { 1: "2.50" }, banker_seat: 3, cover: "90" });
});

test("bets outlast a shuffle, but not a round played elsewhere", () => {
  const store = atTable();
  type(store, 1, "10");
  store.apply(takeTable, { ...idleTable(), moment: "shuffled" });
  assert.deepEqual(toLock(store).bets, { 1: "10" });
  store.apply(takeTable, idleTable({ moment: "1-after-key-1" }));
  assert.deepEqual(toLock(store).bets, {});
});
