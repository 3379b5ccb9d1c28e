// @ts-check
// All that the terminal knows, as one frozen value. The functions in this folder take a state and
// return the next one, and only the store puts that in its place.

/** @import { Amendment, EndedRound, Entry, Inspection, Preview, Table } from "./api_types.js" */
/** @import { MoneyFormat } from "./amounts.js" */
/** @import { Betting } from "./betting.js" */
/** @import { Draft } from "./draft.js" */
/** @import { SeatMoves } from "./reseating.js" */
/** @import { Sheet } from "./sheet.js" */

/**
 * @typedef {MoneyFormat & Readonly<{table: number}>} Config
 *
 * @typedef {Preview & Readonly<{writtenOff: readonly string[]}>} Difference As it was approved.
 *
 * @typedef {object} Notes What is kept with a request, and not sent.
 * @property {string} [done] Shown afterwards.
 * @property {readonly string[]} [details] The lines that a pit boss reads before approving.
 * @property {Difference} [difference] The chips to move after a correction.
 * @property {boolean} [movesNoChips] It records chips that have been moved already.
 * @property {SeatMoves} [seatMoves] The hands that go with their bets to other seats.
 *
 * @typedef {Readonly<Notes & {
 *   action: string,
 *   body: Readonly<{request_id: string, moment: string, seat?: number}>,
 *   dealer: string,
 * }>} Pending
 *
 * @typedef {Readonly<{
 *   round: EndedRound,
 *   sheet: Sheet,
 *   reason?: string,
 *   bets?: Readonly<Record<string, string>>,
 * }>} Correction
 *
 * @typedef {"ended" | "open"} Burst A run of keys, with or without Enter or Tab after it.
 * @typedef {"letter" | "position"} Reading Which of the two says whether a key is A or Q.
 *
 * @typedef {object} Camera
 * @property {"off" | "ready" | "moved" | "failed"} status
 * @property {string} reason Why it reads nothing.
 * @property {number} unseenChanges Those to what one key would take, too new to have been seen.
 * @property {boolean} isEnlarged
 *
 * @typedef {object} Fields
 * @property {Config} config
 * @property {Table | null} table The server's latest answer.
 * @property {string | null} moment The table's `play_moment` when `betting`, `result` and
 *   `correction` were made. They are dropped when it changes.
 * @property {Betting} betting
 * @property {Draft | null} draft
 * @property {(Inspection & {entry: Entry}) | null} inspection With the cards that it is about.
 * @property {Readonly<Camera>} camera
 * @property {string} typed The keys of a card that is half typed.
 * @property {Pending | null} pending The one request that the ledger has yet to answer. It is
 *   stored, so it never holds a password.
 * @property {Readonly<{round: EndedRound, amendment?: Amendment, difference?: Difference}> | null}
 *   result A round just ended or amended here, until the dealer clears it.
 * @property {Readonly<{rounds: readonly EndedRound[], index: number}> | null} replay
 * @property {Correction | null} correction
 * @property {Readonly<{tone: "info" | "bad", text: string}> | null} notice
 * @property {number} alarms How many have been raised. The store sounds each new one.
 * @property {boolean} hasSound
 * @property {Readonly<Partial<Record<Burst, Reading>>>} readings What the dealer has said of each.
 * @property {boolean} isKept False while the browser's storage is full or blocked.
 * @property {boolean} isOnline
 * @property {string | null} outageReason Why a server that answers cannot record.
 * @property {"locked" | "displaced" | null} lockScreen "displaced" if the table has been closed or
 *   has another dealer.
 * @property {boolean} owesLock The terminal is locked, and the server has yet to be told.
 *
 * @typedef {Readonly<Fields>} State
 * @typedef {State & {readonly table: Table}} AtTable
 * @typedef {AtTable & {readonly draft: Draft}} InRound
 */

/** @type {Betting} */
export const NO_BETS = { seat: 1, isFresh: true, bets: {}, covers: {}, chosenBanker: null };

/** @type {Omit<State, "config">} */
export const FIRST_STATE = {
  table: null,
  moment: null,
  betting: NO_BETS,
  draft: null,
  inspection: null,
  camera: { status: "off", reason: "", unseenChanges: 0, isEnlarged: false },
  typed: "",
  pending: null,
  result: null,
  replay: null,
  correction: null,
  notice: null,
  alarms: 0,
  hasSound: false,
  readings: {},
  isKept: true,
  isOnline: true,
  outageReason: null,
  lockScreen: null,
  owesLock: false,
};

/** @param {State} state */
export function phase(state) {
  if (!state.table) return "loading";
  if (state.correction) return "correcting";
  if (state.replay) return "replay";
  if (state.result) return state.result.amendment ? "difference" : "result";
  if (state.draft) return state.draft.allSet ? "entry" : "dealing";
  return "betting";
}

/** @type {(state: State, text: string) => State} */
export const inform = (state, text) => ({ ...state, notice: { tone: "info", text } });

/** @type {(state: State, text: string) => State} */
export const warn = (state, text) => alarm({ ...state, notice: { tone: "bad", text } });

/** @type {(state: State) => State} */
export const clearNotice = (state) => ({ ...state, notice: null });

/** @type {<S extends State>(state: S) => S} */
export const alarm = (state) => ({ ...state, alarms: state.alarms + 1 });

/** @type {(state: State, changes: Partial<Camera>) => State} */
export const withCamera = (state, changes) => ({
  ...state,
  camera: { ...state.camera, ...changes },
});

/** @type {(state: State, burst: Burst, reading: Reading) => State} */
export const learnReading = (state, burst, reading) => ({
  ...state,
  readings: { ...state.readings, [burst]: reading },
});

/** @param {State} state */
export const forgetReadings = (state) =>
  inform({ ...state, readings: {} }, "The next ace or queen that is scanned will be asked about.");

/** @param {State} state */
export function toggleSound(state) {
  const hasSound = !state.hasSound;
  return alarm(inform({ ...state, hasSound }, `The sound is ${hasSound ? "on" : "off"}.`));
}
