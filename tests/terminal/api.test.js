import assert from "node:assert/strict";
import { test } from "node:test";
import { createApi, NoAnswer, Refusal } from "#terminal/link/api.js";
import { answer, noAnswer, refusal, settle } from "./support.js";

const apiOver = (fetch) => createApi({ table: 1, csrfToken: "token", fetch });

test("a call waits for the one before it, even if that fails", async () => {
  const calls = [];
  const api = apiOver(
    (path, options) => new Promise((reply) => calls.push({ path, options, reply })),
  );
  const [first, second] = [api.get("/first"), api.post("/second", { seat: 1 })];
  await settle();
  assert.equal(calls.length, 1);
  calls[0].reply(noAnswer());
  await assert.rejects(first, NoAnswer);
  await settle();
  const { path, options, reply } = calls[1];
  assert.deepEqual(
    [path, options.body, options.headers["X-CSRFToken"]],
    ["/second", '{"seat":1}', "token"],
  );
  reply(answer("done"));
  assert.equal(await second, "done");
});

test("only the server's own refusal means that nothing was recorded", async () => {
  const failure = (response) =>
    apiOver(() => response)
      .get("/")
      .catch((error) => error);
  const refused = await failure(refusal(422, "bad-amount", "Too much"));
  assert.ok(refused instanceof Refusal);
  assert.deepEqual([refused.code, refused.message], ["bad-amount", "Too much"]);

  const notJson = { ok: true, status: 200, json: () => Promise.reject(new SyntaxError()) };
  for (const response of [notJson, answer({}, 404), refusal(500, "internal-error")]) {
    assert.ok((await failure(response)) instanceof NoAnswer);
  }
});
