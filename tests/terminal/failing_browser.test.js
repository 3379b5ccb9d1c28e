// The terminal in a browser whose storage is full or blocked, or in which something else throws.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createApi } from "#terminal/link/api.js";
import { storageKey } from "#terminal/model/stored.js";
import * as support from "./support.js";

const { enter, fakeStorage, hands, openStore, startTerminal, tableInRound } = support;
const fail = () => {
  throw new Error("The browser refuses");
};
const cardsSent = (requests) =>
  requests.filter(({ name }) => name === "draft").map(({ body }) => hands(body.entry));

test("with full storage each card goes at once, and saving resumes when there is room", async () => {
  const { advance, flush, page, sent, storage, store } = await startTerminal({
    table: tableInRound({ all_set: true }),
  });
  const { setItem } = storage;
  storage.setItem = fail;
  enter(store, "As");
  await flush();
  assert.deepEqual(cardsSent(sent()).at(-1), "As - | - - | - -");
  assert.deepEqual([store.state.isKept, store.state.alarms, page.errors], [false, 1, []]);
  assert.match(store.state.notice.text, /cards are not kept/);

  storage.setItem = setItem;
  await advance(2000);
  assert.equal(store.state.isKept, true);
  assert.equal(hands(openStore({ storage }).state.draft.sheet), "As - | - - | - -");
});

for (const [name, broken] of Object.entries({
  full: { setItem: fail },
  blocked: { setItem: fail, getItem: fail },
})) {
  test(`a tab opened on ${name} storage is in use, and no key takes its cards back`, () => {
    const storage = fakeStorage();
    openStore({ storage, table: tableInRound() }).publish();
    const store = openStore({ storage: { ...storage, ...broken }, table: tableInRound() });
    enter(store, "As");
    store.publish();
    store.useThisTab();
    assert.equal(hands(store.state.draft.sheet), "As - | - - | - -");
    assert.deepEqual([store.isTabInUse(), store.state.isKept], [true, false]);
  });
}

test("the dealer is told when what was stored cannot be read", () => {
  const store = openStore({ storage: fakeStorage({ [storageKey(1)]: '{"draft":' }) });
  assert.match(store.state.notice.text, /cannot be read/);
});

test("cards are saved and sent though every drawing of the screen throws", async () => {
  const { advance, page, sent, storage, store } = await startTerminal();
  store.subscribe(fail);
  await advance(2000);
  enter(store, "As Kd");
  await advance(3000);
  assert.equal(cardsSent(sent()).at(-1), "As Kd | - - | - -");
  assert.match(storage.getItem(storageKey(1)), /"Kd"/);
  assert.equal(page.errors[0].message, "The browser refuses");
});

test("a feature that the browser lacks is not blamed on the server", async (t) => {
  t.mock.method(AbortSignal, "timeout", fail);
  const api = createApi({ table: 1, csrfToken: "", fetch: () => support.answer({}) });
  await assert.rejects(api.get("/"), /The browser refuses/);
});
