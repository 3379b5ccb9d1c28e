// @ts-check
// What requests to the server, and its answers, do to the state.

import { setBet } from "./betting.js";
import { followRound } from "./draft.js";
import { showReplay } from "./recall.js";
import { inform, NO_BETS } from "./state.js";

/** @import { EndedRound, Table } from "./api_types.js" */
/** @import { Pending, State } from "./state.js" */

/** @type {(state: State, pending: Pending | null) => State} */
export const setPending = (state, pending) => ({ ...state, pending });

/** @type {(state: State, isOnline: boolean, reason?: string | null) => State} */
export function setOnline(state, isOnline, outageReason = null) {
  return { ...state, isOnline, outageReason };
}

/** @type {(state: State, lockScreen: State["lockScreen"]) => State} */
export const setLockScreen = (state, lockScreen) => ({ ...state, lockScreen, owesLock: false });

/** @type {(state: State) => State} */
export const lock = (state) => ({ ...state, lockScreen: "locked", owesLock: true });

/** @type {(state: State) => State} */
export const clearOwedLock = (state) => ({ ...state, owesLock: false });

/** @type {(state: State, table: Table) => State} */
export function takeTable(state, table) {
  const { draft } = state;
  // Nothing that one dealer asked for is recorded in another's name.
  let next = state.pending?.dealer === table.dealer ? state : setPending(state, null);
  const isEndingIt = ["settlement", "void"].includes(next.pending?.action ?? "");
  if (draft && draft.key !== table.round?.key && !isEndingIt) {
    next = inform(next, `Round ${draft.number} has already ended. Recall shows what was recorded.`);
  }
  if (table.play_moment !== state.moment) {
    next = { ...next, moment: table.play_moment, betting: NO_BETS, result: null, correction: null };
  }
  return followRound({ ...next, table });
}

/**
 * @param {State} state
 * @param {Pending} request
 * @param {{table: Table, round: EndedRound | null}} answer
 * @returns {State}
 */
export function takeRecorded(state, request, { table, round }) {
  const { action, body, done, difference, movesNoChips } = request;
  // A burn or a shuffle can change which cards are possible, so they are inspected again.
  let next = takeTable({ ...state, inspection: null }, table);
  if (done) next = inform(next, done);
  if (action === "departure" && body.seat) next = setBet(next, body.seat, "");
  if (!round) return next;
  next = { ...next, replay: null, correction: null };
  if (movesNoChips) return showReplay({ ...next, result: null }, [round]);
  const amendment = round.amendments.find((each) => each.request_id === body.request_id);
  const isCurrent = amendment || (table.latest_round === round.number && !round.amendments.length);
  // Otherwise the answer is late: play has gone on elsewhere, and these chips have been moved.
  return isCurrent
    ? { ...next, result: { round, amendment, difference } }
    : showReplay(next, [round]);
}
