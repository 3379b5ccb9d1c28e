import assert from "node:assert/strict";
import { test } from "node:test";
import { lock } from "#terminal/model/answers.js";
import { markAllSet, suggestion } from "#terminal/model/dealing.js";
import * as support from "./support.js";

const { answer, enter, hands, names, proposals, refusal, tableInRound, withCameraOn } = support;
const FULL_TABLE = { 0: "As Kd", 1: "7h 8h", 2: "2c 3c" };

function fakeSource() {
  const source = {
    isOpen: false,
    fault: null,
    taken: 0,
    cut: [],
    async open() {
      if (source.fault) throw new Error(source.fault);
      source.isOpen = true;
    },
    async take() {
      source.taken++;
      return { picture: "jpeg", cutOut: (all) => source.cut.push(...all.map((it) => it.card)) };
    },
    forget: () => source.cut.splice(0),
    close: () => Object.assign(source, { isOpen: false }),
  };
  return source;
}

async function start({ round = { all_set: true }, camera, storage } = {}) {
  const [table, source] = [withCameraOn(tableInRound(round), camera), fakeSource()];
  const terminal = await support.startTerminal({ table, source, storage });
  const show = (texts, moved = false) => {
    terminal.server.on.frame = () => answer({ moved, hands: proposals(texts) });
  };
  show({});
  await terminal.advance(2000);
  terminal.sent();
  return {
    ...terminal,
    source,
    show,
    cards: () => hands(terminal.store.state.draft.sheet),
    frames: () => terminal.sent().flatMap(({ name, body }) => (name === "frame" ? [body] : [])),
  };
}

test("no frame is taken until the server knows that every player has set", async () => {
  const { advance, flush, sent, server, source, store } = await start({ round: {} });
  await advance(10_000);
  assert.deepEqual([source.isOpen, source.taken], [true, 0]);
  let save;
  server.on.draft = () => new Promise((resolve) => (save = resolve));
  store.apply(markAllSet);
  await flush();
  await advance(3000);
  assert.equal(source.taken, 0);
  sent();
  save(answer(support.NOTHING_WRONG));
  await advance(0);
  const body = { round: 1, round_key: "key-1", holders: [0, 1, 2], picture: "jpeg" };
  assert.deepEqual(sent(), [{ name: "frame", body }]);
});

test("frames ask only for open hands, and stop when every card is in", async () => {
  const { advance, cards, frames, show, source } = await start();
  show({ 0: "As Kd" });
  await advance(400);
  assert.deepEqual(frames().at(-1).holders, [1, 2]);
  show(FULL_TABLE);
  await advance(200);
  assert.equal(cards(), "As Kd | 7h 8h | 2c 3c");
  assert.equal(source.cut.join(" "), "As Kd 7h 8h 2c 3c");
  frames();
  await advance(10_000);
  assert.deepEqual(frames(), []);
});

test("read cards wait until a run of typing has ended", async () => {
  const { advance, cards, flush, show, store } = await start();
  show(FULL_TABLE);
  for (const card of ["Kd", "As", "8h"]) {
    enter(store, card);
    await flush();
    await advance(1000);
  }
  assert.equal(cards(), "Kd As | 8h - | - -");
  await advance(1000);
  assert.equal(cards(), "Kd As | 8h - | 2c 3c");
});

test("a new suggestion, or a round just completed, is too new for a key to take", async () => {
  const { advance, show, store } = await start();
  for (const texts of [{ 0: "As Kd?" }, { 0: "As Kh?" }, FULL_TABLE]) {
    show(texts);
    await advance(200);
    assert.equal(store.state.camera.unseenChanges, 1);
    await advance(400);
    assert.equal(store.state.camera.unseenChanges, 0);
  }
});

test("a busy server is asked again quietly, and the dealer is told only if it lasts", async () => {
  const { advance, cards, frames, server, show, store } = await start();
  server.on.frame = () => refusal(503, "busy");
  await advance(9000);
  assert.deepEqual([frames().length, store.state.camera.status], [18, "ready"]);
  await advance(2000);
  assert.match(store.state.camera.reason, /too busy/);
  assert.equal(store.state.isOnline, true);
  show(FULL_TABLE);
  await advance(2000);
  assert.deepEqual([cards(), store.state.camera.reason], ["As Kd | 7h 8h | 2c 3c", ""]);
});

test("a frame that hangs holds up no card", async () => {
  const { advance, flush, sent, server, store } = await start();
  server.on.frame = () => new Promise(() => {});
  await advance(200);
  enter(store, "As Kd");
  await flush();
  assert.deepEqual(names(sent()), ["frame", "draft"]);
});

const FAULTS = {
  "has moved": ({ show }) => show({}, true),
  "is blocked": ({ source }) => Object.assign(source, { fault: "The camera is blocked." }),
  "is too large": ({ server }) => {
    server.on.frame = () => refusal(413, "too-large", "the picture is too large");
  },
};
for (const [reason, breakIt] of Object.entries(FAULTS)) {
  test(`"${reason}" is said, the dealer types on, and reading starts again`, async () => {
    const terminal = await start();
    const { advance, cards, page, show, source, store } = terminal;
    show({ 0: "As Kd" });
    await advance(200);
    breakIt(terminal);
    await advance(200);
    assert.match(store.state.camera.reason, RegExp(reason));
    enter(store, "7h 8h");
    source.fault = null;
    show(FULL_TABLE);
    await advance(4000);
    assert.equal(cards(), "As Kd | 7h 8h | 2c 3c");
    assert.deepEqual([store.state.camera.reason, page.errors], ["", []]);
  });
}

test("the camera is closed while the server cannot read, or the terminal is locked", async () => {
  const unable = await start({ camera: { problem: "install the camera extra" } });
  assert.deepEqual([unable.source.isOpen, unable.source.taken], [false, 0]);
  const { advance, frames, source, store } = await start();
  store.apply(lock);
  await advance(2000);
  assert.deepEqual([source.isOpen, frames()], [false, []]);
});

test("reads and doubts outlive a reload, and the last round's reads are dropped", async () => {
  const before = await start();
  before.show({ 0: "As Kd", 1: "7h 8h?" });
  before.server.on.draft = support.noAnswer;
  await before.advance(200);
  const { advance, cards, server, source, store, show } = await start({ storage: before.storage });
  assert.deepEqual([cards(), suggestion(store.state)?.card], ["As Kd | 7h - | - -", "8h"]);

  show({ 2: "2c 3c" });
  await advance(200);
  show({});
  server.table = withCameraOn(tableInRound({ number: 2, all_set: true }));
  await advance(4000);
  assert.deepEqual([cards(), source.cut], ["- - | - - | - -", []]);
});
