// @ts-check
// The store and the link to the server, given the browser's own storage, network and clock.

import { config, csrfToken } from "./config.js";
import { createApi } from "./link/api.js";
import { createFrames } from "./link/frames.js";
import { createSync } from "./link/sync.js";
import { createStore } from "./model/store.js";
import { source } from "./pictures.js";
import { soundAlarm } from "./sound.js";

/** @type {import("./link/sync.js").Clock} */
export const clock = { now: () => Date.now(), after: (ms, then) => setTimeout(then, ms) };

/** Practice can neither touch a table's kept cards nor use up the room for them. */
const area = () => (config.practice ? sessionStorage : localStorage);

/**
 * Where storage is blocked, even naming `localStorage` throws, so the store's calls name it.
 * @type {Pick<Storage, "getItem" | "setItem">}
 */
const storage = {
  getItem: (key) => area().getItem(key),
  setItem: (key, text) => area().setItem(key, text),
};

export const store = createStore({ config, storage, beep: soundAlarm });
const newApi = () => createApi({ table: config.table, csrfToken: csrfToken ?? "", fetch });
export const api = newApi();
export const sync = createSync({ store, api, clock });
// Its own client has its own queue, so no card waits behind a frame.
export const frames = createFrames({ store, api: newApi(), clock, source, flush: sync.flush });
