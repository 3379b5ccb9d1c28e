import assert from "node:assert/strict";
import { test } from "node:test";
import { takeRecorded } from "#terminal/model/answers.js";
import { planRetyping } from "#terminal/model/late.js";
import { isMispaid } from "#terminal/model/recall.js";
import { phase } from "#terminal/model/state.js";
import { fromStored } from "#terminal/model/stored.js";
import { CONFIG, idleTable, openStore } from "./support.js";

const move = (action, minor) => ({ action, amount: { minor } });
const paid = { 1: move("TAKE", 1000), 2: move("PAY", 250) };
const retype = (typed, banker_seat = null) =>
  planRetyping(CONFIG, { late: { paid }, wagers: { banker_seat } }, typed);

test("retyping adjusts only the seats that differ, and keeps the old figure in words", () => {
  assert.deepEqual(retype({ 1: "10", 2: "2.50" }), {
    moved: { 1: "20" },
    lines: ["Seat 1 was paid 10 (typed: lost 10)"],
  });
  assert.deepEqual(retype({ 1: "-1000", 2: "0" }).moved, { 1: "-990", 2: "-2.50" });
});

test("a player who banks takes the other side, so the tray does not change", () => {
  assert.deepEqual(retype({ 1: "10", 2: "0" }, 3).moved, { 1: "20", 2: "-2.50", 3: "-17.50" });
});

test("the same figures, an empty amount and a misgrouped one are refused", () => {
  assert.equal(retype({ 1: "-10", 2: "2.5" }).complaint, "Nothing has been changed");
  for (const text of ["", "-", "10 00"])
    assert.match(retype({ 1: text }).complaint, /not an amount/);
});

test("after retyping, nothing on the screen says to move chips", () => {
  const store = openStore({ table: idleTable() });
  const request = { action: "adjustment", body: { request_id: "id" }, movesNoChips: true };
  const round = { number: 1, amendments: [{ request_id: "id" }] };
  store.apply(takeRecorded, request, { table: idleTable(), round });
  assert.deepEqual([phase(store.state), store.state.result], ["replay", null]);
});

test("a mispay that the first release stored is still one", () => {
  const round = { late_differences: { 1: move("PAY", 2000) }, amendments: [] };
  const state = fromStored(openStore().state, JSON.stringify({ result: { round } }));
  assert.ok(isMispaid(state.result.round));
});
