// All that the terminal knows. Whatever must outlive the page is copied to localStorage.

import { config } from "../config.js";
import { soundAlarm } from "../sound.js";
import { newBetting } from "./betting.js";

const STORAGE_KEY = `dealer-assist:1:table-${config.table}`;
const OWNER_KEY = `${STORAGE_KEY}:tab`;
const THIS_TAB = String(Math.random());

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
  table: null,
  inspection: null,
  replay: null,
  /** The keys of a card that is half typed. */
  typed: "",
  notice: null,
  isOnline: true,
  outageReason: null,
  /** Why the terminal cannot be used: "locked" or "displaced". */
  barrier: null,
};

const listeners = [];
let stored = null;

/** Of a table's tabs in one browser, only the one last used keeps the store and may lock. */
export const isTabInUse = () => localStorage.getItem(OWNER_KEY) === THIS_TAB;

/** Carry on from whatever the tab last used has stored. */
export function useThisTab() {
  if (isTabInUse()) return;
  localStorage.setItem(OWNER_KEY, THIS_TAB);
  stored = localStorage.getItem(STORAGE_KEY);
  Object.assign(state, JSON.parse(stored), { inspection: null, typed: "" });
  // The other tab has seen a round that this one has not, so the table is fetched again.
  if (state.draft && state.draft.key !== state.table?.round?.key) state.table = null;
}

export function onChange(listener) {
  listeners.push(listener);
}

export function changed() {
  for (const listener of listeners) listener();
  const kept = Object.keys(lasting).map((name) => [name, state[name]]);
  const text = JSON.stringify(Object.fromEntries(kept));
  if (text === stored || !isTabInUse()) return;
  localStorage.setItem(STORAGE_KEY, text);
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
