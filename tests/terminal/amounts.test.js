import assert from "node:assert/strict";
import { test } from "node:test";
import { amountText, parseAmount } from "#terminal/model/amounts.js";

const POUNDS = { digits: 2, point: "." };
const KRONOR = { digits: 2, point: "," };
const YEN = { digits: 0, point: "." };
const DINARS = { digits: 3, point: "." };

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

test("group marks, signs and extra decimals are left to the server", () => {
  for (const text of ["1,000", "1 000", "1.000", "1.2.3", "-5", "1e3"]) {
    assert.equal(parseAmount(POUNDS, text), null, text);
  }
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
