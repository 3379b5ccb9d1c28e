import assert from "node:assert/strict";
import { test } from "node:test";
import { lock, setLockScreen } from "#terminal/model/answers.js";
import { editSheet, markAllSet } from "#terminal/model/dealing.js";
import { undo } from "#terminal/model/sheet.js";
import { phase } from "#terminal/model/state.js";
import * as support from "./support.js";

const { answer, enter, hands, idleTable, names, noAnswer, refusal, settle, tableInRound } = support;
const AFTER_ROUND_1 = idleTable({ moment: "1-after-key-1", latest_round: 1 });
const ROUND_1 = { number: 1, amendments: [] };
const BOSS = { username: "boss", password: "correct horse" };

/** In round 1, with nothing left to send. */
async function start() {
  const terminal = await support.startTerminal({ table: tableInRound({ all_set: true }) });
  terminal.sent();
  terminal.server.on.settlement = () => {
    terminal.server.table = AFTER_ROUND_1;
    return answer({ table: AFTER_ROUND_1, round: ROUND_1 });
  };
  return terminal;
}

const confirm = ({ sync }) => sync.record("settlement", { round: 1 });
const cardsIn = (requests) =>
  requests.map(({ name, body }) => (name === "draft" ? hands(body.entry) : name));

test("an idle terminal polls every two seconds, and every second while offline", async () => {
  const { advance, sent, server, store } = await start();
  await advance(5999);
  assert.deepEqual(names(sent()), ["poll", "poll"]);
  server.isDown = true;
  await advance(2001);
  assert.deepEqual([sent().length, store.state.isOnline], [3, false]);
  server.isDown = false;
  await advance(1000);
  assert.equal(store.state.isOnline, true);
});

test("that every player has set goes at once, and after an outage before the void", async () => {
  const { advance, flush, sent, server, store, sync } = await support.startTerminal();
  assert.equal(sent().at(-1).body.all_set, false);
  server.isDown = true;
  store.apply(markAllSet);
  await flush();
  assert.equal(sent()[0].body.all_set, true);
  server.isDown = false;
  sync.record("void", { round: 1 });
  await advance(0);
  const requests = sent();
  assert.deepEqual([names(requests), requests[0].body.all_set], [["draft", "void"], true]);
});

test("whoever meets a conflict is told only once the new state is there", async () => {
  const { server, store, sync } = await start();
  server.table = { ...server.table, moment: "shuffled" };
  server.on.burn = () => refusal(409, "conflict");
  await sync.record("burn", {});
  assert.equal(store.state.table.moment, "shuffled");
});

test("part of a hand goes in place of the next poll, and a full hand at once", async () => {
  const { advance, flush, sent, store } = await start();
  enter(store, "As");
  await flush();
  assert.deepEqual(sent(), []);
  await advance(2000);
  assert.deepEqual(cardsIn(sent()), ["As - | - - | - -"]);
  enter(store, "Kd");
  await flush();
  assert.deepEqual(cardsIn(sent()), ["As Kd | - - | - -"]);
});

test("a card that the shoe does not hold goes at once", async () => {
  const { flush, sent, store } = await start();
  enter(store, "As Kd As");
  await flush();
  assert.equal(cardsIn(sent()).at(-1), "As Kd | As - | - -");
});

test("a card entered while a snapshot is on its way is not lost", async () => {
  const { advance, sent, server, store } = await start();
  enter(store, "As");
  server.on.draft = () => {
    delete server.on.draft;
    enter(store, "Kd");
    return answer(support.NOTHING_WRONG);
  };
  await advance(2000);
  assert.deepEqual(cardsIn(sent()), ["As - | - - | - -", "As Kd | - - | - -"]);
});

test("after an outage the cards go in order, and then the confirmation", async () => {
  const terminal = await start();
  const { advance, sent, server, store } = terminal;
  server.isDown = true;
  enter(store, "As Kd");
  store.apply(editSheet, undo);
  enter(store, "Qd 2c");
  const outcome = confirm(terminal);
  await advance(3000);
  assert.deepEqual(new Set(cardsIn(sent())), new Set(["As Kd | - - | - -"]));
  server.isDown = false;
  await advance(1000);
  assert.deepEqual(cardsIn(sent()), [
    "As Kd | - - | - -",
    "As Qd | - - | - -",
    "As Qd | 2c - | - -",
    "settlement",
  ]);
  assert.deepEqual([await outcome, phase(store.state)], [null, "result"]);
});

test("an unanswered request is sent again unchanged, and shows no result meanwhile", async () => {
  const terminal = await start();
  const { advance, sent, server, store } = terminal;
  const failures = [noAnswer, () => refusal(503, "not-recorded", "The disk is full")];
  const succeed = server.on.settlement;
  server.on.settlement = () => (failures.shift() ?? succeed)();
  confirm(terminal);
  await advance(1000);
  assert.deepEqual([store.state.result, store.state.outageReason], [null, "The disk is full"]);
  await advance(1000);
  const [first, ...retries] = sent();
  assert.match(first.body.request_id, /^[0-9a-f]{32}$/);
  assert.deepEqual(retries, [first, first]);
  assert.deepEqual([store.state.result.round, store.state.pending], [ROUND_1, null]);
});

test("a request is stored before it is sent, and a reload sends it with the same id", async () => {
  const terminal = await start();
  let storage;
  terminal.server.on.settlement = () => {
    storage = support.fakeStorage(Object.fromEntries(terminal.storage.kept));
    return noAnswer();
  };
  confirm(terminal);
  await settle();
  const reloaded = await support.startTerminal({ storage, table: AFTER_ROUND_1 });
  assert.deepEqual(reloaded.sent()[1], terminal.sent()[0]);
});

test("a second request is refused while the first waits", async () => {
  const terminal = await start();
  terminal.server.isDown = true;
  confirm(terminal);
  assert.match(await terminal.sync.record("burn", {}), /not recorded yet/);
  assert.equal(terminal.store.state.pending.action, "settlement");
});

test("a withdrawn request is not sent again, and a late answer to it is ignored", async () => {
  const terminal = await start();
  const { advance, sent, server, store, sync } = terminal;
  server.on.settlement = () => {
    sync.withdraw();
    return answer({ table: AFTER_ROUND_1, round: ROUND_1 });
  };
  const outcome = confirm(terminal);
  await advance(2000);
  assert.deepEqual(names(sent()), ["settlement", "poll"]);
  assert.deepEqual([await outcome, store.state.result], ["Withdrawn.", null]);
});

test("an answer that comes after play has gone on is only a replay", async () => {
  const terminal = await start();
  terminal.server.on.settlement = () =>
    answer({ table: tableInRound({ number: 2 }), round: ROUND_1 });
  await confirm(terminal);
  assert.deepEqual([phase(terminal.store.state), terminal.store.state.result], ["replay", null]);
});

test("a request for a round that is over is dropped, and the table is read again", async () => {
  const terminal = await start();
  const { advance, sent, server, store } = terminal;
  server.table = AFTER_ROUND_1;
  server.on.settlement = () => refusal(409, "conflict", "The table has moved on");
  assert.equal(await confirm(terminal), "The table has moved on");
  await advance(1999);
  assert.deepEqual([names(sent()), phase(store.state)], [["settlement", "poll"], "betting"]);
});

test("cards for a round that is over are not sent to the next", async () => {
  const { flush, sent, server, store } = await start();
  server.table = tableInRound({ number: 2 });
  server.on.draft = ({ round }) =>
    round === 1 ? refusal(409, "round-over") : answer(support.NOTHING_WRONG);
  enter(store, "As Kd");
  await flush();
  assert.deepEqual(cardsIn(sent()), ["As Kd | - - | - -", "poll", "- - | - - | - -"]);
});

test("refused cards stay on the screen, and are not sent again", async () => {
  const { advance, sent, server, store } = await start();
  server.on.draft = () => refusal(422, "too-many-changes", "Void it");
  enter(store, "As Kd");
  await advance(6000);
  assert.deepEqual(names(sent()), ["draft", "poll", "poll"]);
  assert.deepEqual(
    [store.state.notice.text, hands(store.state.draft.sheet)],
    ["Void it", "As Kd | - - | - -"],
  );
});

test("signed out, the terminal locks and holds its request until it is unlocked", async () => {
  const terminal = await start();
  const { advance, flush, sent, server, store } = terminal;
  const succeed = server.on.settlement;
  server.on.settlement = () => refusal(401, "signed-out");
  confirm(terminal);
  await advance(10_000);
  const refused = sent();
  assert.deepEqual([names(refused), store.state.lockScreen], [["settlement"], "locked"]);
  server.on.settlement = succeed;
  store.apply(setLockScreen, null);
  await flush();
  assert.deepEqual([sent(), phase(store.state)], [refused, "result"]);
});

test("one dealer's request is never sent in another's name", async () => {
  const terminal = await start();
  const { advance, sent, server, store, sync } = terminal;
  server.on.settlement = () => refusal(403, "not-your-table");
  const outcome = confirm(terminal);
  await settle();
  assert.equal(store.state.lockScreen, "displaced");
  sent();
  server.table = { ...server.table, dealer: "dealer2" };
  await sync.poll();
  store.apply(setLockScreen, null);
  await advance(1000);
  assert.match(await outcome, /The dealer changed/);
  assert.deepEqual(names(sent()), ["poll", "poll"]);
});

test("an approval goes with the same id, is asked for again if wrong, and is never stored", async () => {
  const { advance, page, sent, server, storage, sync } = await start();
  server.on.void = ({ approver }) => {
    assert.doesNotMatch([...storage.kept.values()].join(), /guess|horse/);
    if (!approver) return refusal(422, "approval-needed", "A void needs a pit boss");
    if (approver.password !== BOSS.password) return refusal(422, "bad-credentials", "Wrong");
    return answer({ table: AFTER_ROUND_1, round: ROUND_1 });
  };
  const outcome = sync.record("void", { round: 1 }, { details: ["Misdeal"] });
  await advance(2000);
  page.approvals[0].give({ ...BOSS, password: "guess" });
  await settle();
  const { give, ...asked } = page.approvals[1];
  const matter = "A void needs a pit boss";
  assert.deepEqual(asked, { matter, details: ["Misdeal"], complaint: "Wrong", username: "boss" });
  give(BOSS);
  await settle();
  const requests = sent();
  assert.deepEqual(names(requests), ["void", "poll", "void", "void"]);
  assert.equal(await outcome, null);
  assert.equal(requests[3].body.request_id, requests[0].body.request_id);
});

test("without an approval the request is dropped", async () => {
  const { page, server, store, sync } = await start();
  server.on.void = () => refusal(422, "approval-needed");
  const outcome = sync.record("void", { round: 1 });
  await settle();
  page.approvals[0].give(null);
  assert.match(await outcome, /^Not approved/);
  assert.equal(store.state.pending, null);
});

/** A void is on the pit bosses' screens. `server.pit` answers it while it asks there. */
async function askThePit() {
  const requests = { to_answer: [], asked: [], has_pin: false };
  const terminal = await support.startTerminal({ table: tableInRound({ all_set: true }) });
  const { server, sync } = terminal;
  server.table = { ...server.table, requests };
  await sync.poll();
  server.pit = () => refusal(422, "awaiting-signatures");
  server.on.void = (body) => (body.ask_pit ? server.pit() : refusal(422, "approval-needed"));
  server.on.withdrawal = () => answer(null);
  terminal.sent();
  const outcome = sync.record("void", { round: 1 });
  await settle();
  return { ...terminal, outcome };
}

test("the pit is asked at once, and then each second until it approves", async () => {
  const { advance, outcome, sent, server } = await askThePit();
  assert.deepEqual(names(sent()), ["void", "void"]);
  await advance(1000);
  server.pit = () => answer({ table: AFTER_ROUND_1, round: ROUND_1 });
  await advance(1000);
  assert.deepEqual(names(sent()), ["void", "void"]);
  assert.equal(await outcome, null);
});

test("a cancelled request leaves the pit's screens", async () => {
  const { outcome, page, sent } = await askThePit();
  const [{ body }] = sent();
  page.approvals[0].give(null);
  assert.match(await outcome, /^Not approved/);
  await settle();
  assert.deepEqual(sent().at(-1), { name: "withdrawal", body: { id: body.request_id } });
});

test("a request that was recorded just as it was cancelled is shown as recorded", async () => {
  const { advance, outcome, page, server } = await askThePit();
  server.pit = noAnswer;
  await advance(1000);
  server.on.void = () => answer({ table: AFTER_ROUND_1, round: ROUND_1 });
  page.approvals[0].give(null);
  await advance(1000);
  assert.equal(await outcome, null);
});

test("locking saves the waiting cards, ends the sign-in, and then sends nothing", async () => {
  const { advance, sent, store } = await start();
  enter(store, "As");
  store.apply(lock);
  await advance(10_000);
  assert.deepEqual([names(sent()), store.state.owesLock], [["draft", "lock"], false]);
});

test("cards that cannot be saved are kept, and do not stop the lock", async () => {
  const { flush, sent, server, store } = await start();
  server.on.draft = noAnswer;
  enter(store, "As");
  store.apply(lock);
  await flush();
  assert.deepEqual([names(sent()), store.state.draft.unsent.length], [["draft", "lock"], 1]);
});

test("input is reported at most once in fifteen seconds, and only if there was some", async () => {
  const { advance, flush, sent, sync } = await start();
  const reports = () => names(sent()).filter((name) => name === "activity").length;
  sync.noteInput();
  await flush();
  sync.noteInput();
  await advance(15_000);
  assert.equal(reports(), 1);
  await advance(60_000);
  assert.equal(reports(), 1);
});

test("a page with an old CSRF token is reloaded, and keeps its request", async () => {
  const terminal = await start();
  terminal.server.on.settlement = () => refusal(400, "stale-page");
  confirm(terminal);
  await settle();
  assert.deepEqual([terminal.page.reloads, terminal.store.state.pending.action], [1, "settlement"]);
});

test("an unexpected error is reported, and the loop goes on", async () => {
  const { advance, page, server, store } = await start();
  server.table = null;
  await advance(2000);
  server.table = AFTER_ROUND_1;
  await advance(1000);
  assert.deepEqual([page.errors.length, phase(store.state)], [1, "betting"]);
});

test("a refusal leaves the screen once a second try is recorded", async () => {
  const { store, sync, server } = await start();
  server.on.burn = () => refusal(409, "conflict", "the table has moved on");
  await sync.record("burn", {});
  assert.equal(store.state.notice.text, "the table has moved on");
  server.on.burn = () => answer({ table: server.table, round: null });
  await settle();
  assert.equal(await sync.record("burn", {}), null);
  assert.equal(store.state.notice, null);
});
