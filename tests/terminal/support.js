// A terminal with no browser: the real store, API client and loop, on a fake network and clock.

import { createApi } from "#terminal/link/api.js";
import { createFrames } from "#terminal/link/frames.js";
import { createSync } from "#terminal/link/sync.js";
import { takeTable } from "#terminal/model/answers.js";
import { enterCard, markAllSet } from "#terminal/model/dealing.js";
import { createStore } from "#terminal/model/store.js";

export const CONFIG = { table: 1, digits: 2, point: ".", group: "," };
export const NO_CARDS = { cards: {}, surrendered: [], confirmed_fouls: [] };
export const NOTHING_WRONG = { faults: [], fouls: {}, names: {}, house_setting: null };
/** Hands of two cards keep the tests short. The terminal knows no game's rules. */
export const GAME = { layout: [2], has_bank: true, has_fixed_stake: false, keeps_shoe: false };

const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."shdc"].map((suit) => rank + suit));

export const idleTable = (changes) => ({
  dealer: "dealer",
  moment: "1-after-opening",
  play_moment: changes?.moment ?? "1-after-opening",
  latest_round: null,
  game: GAME,
  seats: 3,
  players: {},
  turn: null,
  redeal_seats: null,
  shoe: { unseen: Object.fromEntries(DECK.map((card) => [card, 1])) },
  last_wagers: null,
  round: null,
  ...changes,
});

/** A round is open, for the bank and seats 1 and 2. */
export function tableInRound({ number = 1, cards = {}, ...changes } = {}) {
  const { key = `key-${number}` } = changes;
  const entry = { ...NO_CARDS, cards };
  const round = { number, key, revision: 0, holders: [0, 1, 2], all_set: false, entry, ...changes };
  return idleTable({ moment: `1-during-${key}`, latest_round: number, round });
}

export function fakeStorage(items = {}) {
  const kept = new Map(Object.entries(items));
  return {
    kept,
    getItem: (key) => kept.get(key) ?? null,
    setItem: (key, text) => kept.set(key, text),
  };
}

export function openStore({ storage = fakeStorage(), beep = () => {}, table } = {}) {
  const store = createStore({ config: CONFIG, storage, beep });
  store.useThisTab();
  if (table) store.apply(takeTable, table);
  return store;
}

export function enter(store, cards) {
  store.apply(markAllSet);
  for (const card of cards.split(" ")) store.apply(enterCard, card);
}

/** As text, such as "As Kd | 2c - | - -". */
export const hands = ({ cards }) =>
  Object.values(cards)
    .map((hand) => hand.map((card) => card ?? "-").join(" "))
    .join(" | ");

/** From text such as {1: "As Kd?"}, where ? marks an unsure card, and alone a missing one. */
export function proposals(texts) {
  function proposal(word, x) {
    const card = word === "?" ? null : word.slice(0, 2);
    const doubt = card ? word.endsWith("?") && "unsure" : "missing";
    return { card, doubt: doubt || null, x, y: 0, size: 0.1, turn: 0 };
  }
  const pairs = Object.entries(texts).map(([at, text]) => [at, text.split(" ").map(proposal)]);
  return Object.fromEntries(pairs);
}

export const withCameraOn = (table, changes) => ({
  ...table,
  camera: { mode: "overhead", picture_url: null, problem: null, ...changes },
});

export const answer = (body, status = 200) => ({
  ok: status < 400,
  status,
  json: async () => body,
});
export const refusal = (status, code, message = code) =>
  answer({ error: { code, message } }, status);
export const noAnswer = () => Promise.reject(new TypeError("Failed to fetch"));

/** Lets every promise that can run do so. */
export const settle = () => new Promise(setImmediate);

/**
 * Starts the loop. The server shows `server.table`, accepts drafts, locks and activity, and
 * answers nothing else. A test gives it answers in `server.on`, by the path's last word.
 * With a `source` of frames, the camera's loop runs too.
 */
export async function startTerminal({
  table = tableInRound(),
  storage = fakeStorage(),
  source,
} = {}) {
  const server = { table, isDown: false, on: {} };
  const usual = {
    poll: () => answer(server.table),
    draft: () => answer(NOTHING_WRONG),
    lock: () => answer({}),
    activity: () => answer({}),
  };
  const requests = [];
  async function fetch(path, options) {
    const name = options.method === "POST" ? path.split("/").at(-1) : "poll";
    const body = JSON.parse(options.body ?? "null");
    requests.push({ name, body });
    return server.isDown ? noAnswer() : (server.on[name] ?? usual[name] ?? noAnswer)(body);
  }

  let now = 1_000_000;
  let timers = [];
  const clock = { now: () => now, after: (ms, run) => timers.push({ at: now + ms, run }) };
  const page = { approvals: [], reloads: 0, errors: [] };
  const store = openStore({ storage });
  const newApi = () => createApi({ table: 1, csrfToken: "token", fetch });
  const sync = createSync({ store, api: newApi(), clock });
  sync.run({
    askApproval: (matter, details, complaint, username) =>
      new Promise((give) => page.approvals.push({ matter, details, complaint, username, give })),
    reload: () => page.reloads++,
    report: (error) => page.errors.push(error),
  });
  if (source) {
    const frames = createFrames({ store, api: newApi(), clock, source, flush: sync.flush });
    frames.run((error) => page.errors.push(error));
  }
  await settle();

  return {
    store,
    sync,
    server,
    page,
    storage,
    /** The requests made since this was last asked. */
    sent: () => requests.splice(0),
    async flush() {
      sync.flush();
      await settle();
    },
    async advance(ms) {
      await settle();
      for (const end = now + ms; now < end; await settle()) {
        now = Math.min(end, ...timers.map((timer) => timer.at));
        const due = timers.filter((timer) => timer.at <= now);
        timers = timers.filter((timer) => timer.at > now);
        for (const timer of due) timer.run();
      }
    },
  };
}

export const names = (requests) => requests.map((request) => request.name);
