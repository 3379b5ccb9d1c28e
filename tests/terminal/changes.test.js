import assert from "node:assert/strict";
import { test } from "node:test";
import { changesInWords, earlierInWords, staysWrittenOff } from "#terminal/model/changes.js";
import { newSheet } from "#terminal/model/sheet.js";
import { CONFIG, NO_CARDS } from "./support.js";

const bet = { amount: { minor: 2500 } };
const entry = { ...NO_CARDS, cards: { 0: ["As", "Kd"], 1: ["2c", "3c"] }, surrendered: [2] };
const round = { outcome: { entry }, wagers: { bets: { 1: bet, 2: bet } } };
const words = (now, bets) =>
  changesInWords(CONFIG, { round, sheet: newSheet([0, 1, 2], [2], now), bets });

test("a correction that changes no card and no bet has nothing to list", () => {
  assert.deepEqual(words(entry, { 1: "25.00", 2: "25" }), []);
});

test("the pit boss reads each card, bet and surrender that changes", () => {
  const cards = { 0: ["As", "Qd"], 1: ["2c", "3c"], 2: ["4c", "5c"] };
  assert.deepEqual(words({ ...NO_CARDS, cards, surrendered: [1] }, { 1: "250", 2: "25" }), [
    "The bank: Qd, not Kd",
    "Seat 1: bet 250, not 25; surrendered",
    "Seat 2: 4c 5c; played on",
  ]);
});

test("an earlier write-off is named, and stays unless the debt changes", () => {
  const move = (action, minor) => ({ action, amount: { minor, text: `£${minor / 100}` } });
  const player = { adjusted: move("PUSH", 0), written_off: move("TAKE", 2000) };
  assert.deepEqual(earlierInWords(player), ["Written off before: TAKE £20"]);
  const debts = [move("TAKE", 2000), move("PAY", 2000), move("TAKE", 500)];
  const stays = debts.map((debt) => staysWrittenOff({ ...player, move: debt }));
  assert.deepEqual(stays, [true, false, false]);
});
