// @ts-check
// The state's one owner. It freezes each state, so that any other code that assigns to it throws.

import { FIRST_STATE } from "./state.js";
import { fromStored, storageKey, toStored } from "./stored.js";

/** @import { Config, State } from "./state.js" */
/** @typedef {ReturnType<typeof createStore>} Store */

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

  /** Of a table's tabs in one browser, only the one last used saves its state and may lock. */
  const isTabInUse = () => storage.getItem(tabKey) === thisTab;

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

    /** Tell the listeners and save. Called once after all the changes of one key or answer. */
    publish() {
      for (const listener of listeners) listener();
      const text = toStored(state);
      if (text === stored || !isTabInUse()) return;
      storage.setItem(key, text);
      stored = text;
    },

    /** @param {() => void} listener */
    subscribe: (listener) => listeners.push(listener),

    isTabInUse,

    /** Carry on from whatever the tab last used has saved. */
    useThisTab() {
      if (isTabInUse()) return;
      storage.setItem(tabKey, thisTab);
      stored = storage.getItem(key);
      state = deepFreeze(fromStored(state, stored));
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
