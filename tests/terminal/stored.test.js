// What the first release left in storage. tests/browser/test_stored_state.py describes the cases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { betsToLock } from "#terminal/model/betting.js";
import { editSheet } from "#terminal/model/dealing.js";
import { undo } from "#terminal/model/sheet.js";
import { fakeStorage, names, openStore, startTerminal } from "./support.js";

const CASES = JSON.parse(readFileSync(new URL("../data/terminal-storage-1.json", import.meta.url)));
const KEY = "dealer-assist:1:table-1";
const BANKED = { has_bank: true, has_fixed_stake: false, keeps_shoe: false };
const BRAGGE = { has_bank: false, has_fixed_stake: true, keeps_shoe: true };

const storageOf = (name) => fakeStorage(CASES[name].localStorage);
const released = (name) => JSON.parse(CASES[name].localStorage[KEY]);

/** The table as today's server shows it. */
function tableOf(name) {
  const { table } = CASES[name];
  const game = { ...table.game, ...(table.bank === "none" ? BRAGGE : BANKED) };
  return { ...table, game, moment: `${table.moment}-7`, play_moment: table.moment };
}

/** Later releases may add fields. */
function assertHolds(actual, expected, path) {
  if (expected === null || typeof expected !== "object") assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, path);
  if (expected instanceof Object) {
    for (const key of Object.keys(expected))
      assertHolds(actual[key], expected[key], `${path}.${key}`);
  }
}

for (const name of Object.keys(CASES)) {
  test(`${name}: all of it is read, and saved again`, () => {
    const storage = storageOf(name);
    const store = openStore({ storage });
    assertHolds(store.state, released(name), "state");
    store.publish();
    assertHolds(JSON.parse(storage.getItem(KEY)), released(name), "stored");
  });
}

test("a stored round's game is given the facts that the release did not send", () => {
  for (const [name, facts] of [
    ["correction", BANKED],
    ["Bragge correction", BRAGGE],
  ]) {
    const { result, correction } = openStore({ storage: storageOf(name) }).state;
    assertHolds(result.round.game, facts, name);
    assertHolds(correction.round.game, facts, name);
  }
});

test("a card too many that an earlier release kept is spare, and undo takes it back", () => {
  const kept = released("unsaved cards");
  const text = JSON.stringify({ ...kept, draft: { ...kept.draft, surplus: "8c" } });
  const store = openStore({ storage: fakeStorage({ [KEY]: text }) });
  assert.deepEqual(store.state.draft.sheet.spare, ["8c"]);
  store.apply(editSheet, undo);
  assert.deepEqual(store.state.draft.sheet.spare, []);
});

test("half-typed bets can be locked", () => {
  const name = "half-typed bets";
  const { state } = openStore({ storage: storageOf(name), table: tableOf(name) });
  assert.deepEqual(betsToLock(state), { bets: { 1: "10", 2: "2.50" }, banker_seat: 3, cover: "2" });
});

test("unsaved snapshots are sent in order, and the undo steps still work", async () => {
  const name = "unsaved cards";
  const terminal = await startTerminal({ storage: storageOf(name), table: tableOf(name) });
  await terminal.advance(2000);
  const drafts = terminal.sent().filter((request) => request.name === "draft");
  const content = ({ revision, entry }) => [revision, entry];
  assert.deepEqual(
    drafts.map(({ body }) => content(body)),
    released(name).draft.unsent.map(content),
  );
  for (let step = 0; step < 3; step++) terminal.store.apply(editSheet, undo);
  assert.deepEqual(terminal.store.state.draft.sheet.cards[1], ["6s", "6h", "6d", "As", "Ac", null]);
});

test("a pending request goes after its cards, exactly as the release would have sent it", async () => {
  const name = "unsent settlement";
  const terminal = await startTerminal({ storage: storageOf(name), table: tableOf(name) });
  const requests = terminal.sent();
  assert.deepEqual(names(requests), ["poll", "draft", "settlement"]);
  assert.deepEqual(requests[2].body, released(name).pending.body);
});
