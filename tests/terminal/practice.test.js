import assert from "node:assert/strict";
import { test } from "node:test";
import { newRun, scoreDeal, secondsEach } from "../../dealer_assist/web/static/practice/run.js";

const [RIGHT, WRONG] = [0, 2].map((errors) => ({ asked: 4, errors, ms: 6000 }));

test("a missed deal comes back after two others", () => {
  assert.deepEqual(scoreDeal(newRun([1, 2, 3, 4]), WRONG).queue, [2, 3, 1, 4]);
});

test("a run ends only when every deal has been got right, and counts every try", () => {
  const run = [WRONG, RIGHT, WRONG, RIGHT].reduce(scoreDeal, newRun([1, 2]));
  assert.deepEqual(run, { queue: [], size: 2, missed: [1], asked: 16, errors: 4, ms: 24000 });
  assert.equal(secondsEach(run), "1.5");
});
