// @ts-check
// The state's one owner. It freezes each state, so that any other code that assigns to it throws.

import { FIRST_STATE, warn } from "./state.js";
import { fromStored, storageKey, toStored } from "./stored.js";

/** @import { Config, State } from "./state.js" */
/** @typedef {ReturnType<typeof createStore>} Store */

const NOT_KEPT =
  "This browser's storage is full or blocked, so cards are not kept here. Deal on, and tell the pit boss";
const UNREADABLE = "What this browser had kept cannot be read. Check the screen against the table";

/** @param {{config: Config, storage: Pick<Storage, "getItem" | "setItem">, beep: () => void}} _ */
export function createStore({ config, storage, beep }) {
  const key = storageKey(config.table);
  const [tabKey, thisTab] = [`${key}:tab`, String(Math.random())];
  /** @type {(() => void)[]} */
  const listeners = [];
  /** @type {State} */
  let state = deepFreeze({ ...FIRST_STATE, config });
  /** @type {string | null} */
  let stored = null;
  /**
   * The tab that this one took over from. Full storage goes on naming it.
   * @type {string | null}
   */
  let formerTab = thisTab;

  /** @param {string} name */
  function read(name) {
    try {
      return storage.getItem(name);
    } catch {
      return null;
    }
  }

  /** @type {(name: string, text: string) => boolean} */
  function write(name, text) {
    try {
      storage.setItem(name, text);
      return true;
    } catch {
      return false;
    }
  }

  /** Of a table's tabs in one browser, only the one last used saves its state and may lock. */
  const isTabInUse = () => [thisTab, formerTab].includes(read(tabKey));

  function save() {
    const text = toStored(state);
    if ((text === stored && state.isKept) || !isTabInUse()) return;
    const isKept = write(key, text);
    stored = text;
    if (isKept === state.isKept) return;
    state = deepFreeze({ ...(isKept ? state : warn(state, NOT_KEPT)), isKept });
  }

  return {
    get state() {
      return state;
    },

    /**
     * Replace the state with what a function of this folder makes of it.
     * @template {State} S The caller knows the phase, and so that there is a table or a round.
     * @template {unknown[]} A
     * @param {(state: S, ...values: A) => State} change
     * @param {A} values
     */
    apply(change, ...values) {
      const { alarms } = state;
      state = deepFreeze(change(/** @type {S} */ (state), ...values));
      if (state.hasSound && state.alarms > alarms) beep();
    },

    /** Save, and tell the listeners. Called once after all the changes of one key or answer. */
    publish() {
      save();
      const saved = state;
      for (const listener of listeners) listener();
      if (state !== saved) save();
    },

    /** @param {() => void} listener */
    subscribe: (listener) => listeners.push(listener),

    isTabInUse,

    /** Carry on from whatever the tab last used has saved. */
    useThisTab() {
      if (isTabInUse()) return;
      formerTab = write(tabKey, thisTab) ? thisTab : read(tabKey);
      stored = read(key);
      try {
        state = deepFreeze(fromStored(state, stored));
      } catch {
        state = deepFreeze(warn(state, UNREADABLE));
      }
    },
  };
}

/**
 * Parts shared with the last state are frozen already, and are skipped.
 * @type {<T>(value: T) => T}
 */
function deepFreeze(value) {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
