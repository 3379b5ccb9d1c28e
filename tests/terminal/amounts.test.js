import assert from "node:assert/strict";
import { test } from "node:test";
import { amountText, parseAmount, plainAmount } from "#terminal/model/amounts.js";

const POUNDS = { digits: 2, point: ".", group: "," };
const KRONOR = { digits: 2, point: ",", group: "\u00a0" };
const EUROS = { digits: 2, point: ",", group: "." };
const FRANCS = { digits: 2, point: ".", group: "'" };
const YEN = { digits: 0, point: ".", group: "," };
const DINARS = { digits: 3, point: ".", group: "," };

test("an amount is written as a dealer would type it", () => {
  const texts = [0, 5, 250, 1000].map((minor) => amountText(POUNDS, minor));
  assert.deepEqual(texts, ["0", "0.05", "2.50", "10"]);
  assert.equal(amountText(KRONOR, 250), "2,50");
  assert.equal(amountText(YEN, 250), "250");
  assert.equal(amountText(DINARS, 250), "0.250");
});

test("a half-typed amount is read in whole minor units", () => {
  const amounts = ["", "2.", "2.5", ".5", "19.99"].map((text) => parseAmount(POUNDS, text));
  assert.deepEqual(amounts, [0, 200, 250, 50, 1999]);
});

test("group marks in their places are taken out", () => {
  for (const [format, text, plain] of [
    [KRONOR, "10 000", "10000"],
    [KRONOR, "10\u00a0000,50", "10000,50"],
    [EUROS, "1\u202f000", "1000"],
    [EUROS, "1.000", "1000"],
    [FRANCS, "1’000.50", "1000.50"],
    [POUNDS, "1'000", "1000"],
    [POUNDS, "1,000,000 ", "1000000"],
    [POUNDS, "1,00,000", "100000"],
    [DINARS, "1.000", "1.000"],
  ]) {
    assert.equal(plainAmount(format, text), plain, text);
  }
});

test("a mark out of place, a sign or an extra decimal is never read as some amount", () => {
  const texts = ["1,00", "10 00", "0,500", "1000,000", "1.000", "1.2.3", "-5", "1e3", "12:50"];
  for (const text of texts) {
    assert.deepEqual([plainAmount(POUNDS, text), parseAmount(POUNDS, text)], [text, null]);
  }
  assert.equal(parseAmount(EUROS, "1,000"), null);
  assert.equal(parseAmount(EUROS, "12.50"), null);
  assert.equal(parseAmount(KRONOR, "1.000"), null);
  assert.equal(parseAmount(YEN, "2.5"), null);
});

test("every amount reads back as it was written", () => {
  for (const format of [POUNDS, KRONOR, YEN, DINARS]) {
    for (const minor of [...Array(2001).keys(), 99_999_999_999_999]) {
      assert.equal(parseAmount(format, amountText(format, minor)), minor);
    }
  }
});
