// All that the terminal knows. Whatever must outlive the page is copied to localStorage.

import { config } from "../config.js";
import { soundAlarm } from "../sound.js";
import { newBetting } from "./betting.js";

const STORAGE_KEY = `dealer-assist:1:table-${config.table}`;

const lasting = {
  /** The table's moment to which `betting`, `result` and `correction` belong. */
  moment: null,
  betting: newBetting(),
  /** The open round: its number and key, its sheet, and the snapshots not yet saved. */
  draft: null,
  /** The one request that the ledger has yet to answer. It never holds a password. */
  pending: null,
  /** A round just ended or amended here, until the dealer clears it. */
  result: null,
  correction: null,
  owesLock: false,
  hasSound: false,
};

export const state = {
  ...lasting,
  ...JSON.parse(localStorage.getItem(STORAGE_KEY)),
  table: null,
  inspection: null,
  replay: null,
  /** The keys of a card that is half typed. */
  typed: "",
  notice: null,
  isOnline: true,
  /** Why the terminal cannot be used: "locked" or "displaced". */
  barrier: null,
};

const listeners = [];
let stored = null;

export function onChange(listener) {
  listeners.push(listener);
}

export function changed() {
  for (const listener of listeners) listener();
  const kept = Object.keys(lasting).map((name) => [name, state[name]]);
  const text = JSON.stringify(Object.fromEntries(kept));
  // Only on a change, so that an idle second tab does not write over the one in use.
  if (text !== stored) localStorage.setItem(STORAGE_KEY, text);
  stored = text;
}

export function phase() {
  if (!state.table) return "loading";
  if (state.correction) return "correcting";
  if (state.replay) return "replay";
  if (state.result) return state.result.amendment ? "difference" : "result";
  if (state.draft) return state.draft.allSet ? "entry" : "dealing";
  return "betting";
}

export const activeSheet = () => (state.correction ?? state.draft).sheet;

export function inform(text) {
  state.notice = { tone: "info", text };
}

export function warn(text) {
  state.notice = { tone: "bad", text };
  alarm();
}

export function alarm() {
  if (state.hasSound) soundAlarm();
}
