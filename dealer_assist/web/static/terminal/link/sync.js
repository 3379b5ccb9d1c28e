// The one loop that talks to the server: cards first, then the pending request, then a look at
// the table. Whatever gets no answer is sent again unchanged.

import { askApproval } from "../dialogs/approval.js";
import { takeInspection } from "../model/draft.js";
import { changed, state, warn } from "../model/state.js";
import { takeRecorded, takeTable } from "./answers.js";
import { get, NoAnswer, newRequestId, post, Refusal, TABLE } from "./api.js";

const POLL_MS = 2000;
const RETRY_MS = 1000;
const ACTIVITY_MS = 15_000;
const BARRIERS = { "signed-out": "locked", "not-your-table": "displaced", forbidden: "displaced" };
const BAD_APPROVALS = ["bad-approver", "bad-credentials", "locked-out"];

/** The pending request's part that is never stored: who waits for it, and who approves it. */
let waiting = {};
let wakeUp = () => {};
let isInputUnreported = false;
let lastReport = 0;

export function wake() {
  if (hasWork()) wakeUp();
}

export function sendCardsNow() {
  for (const snapshot of state.draft?.unsent ?? []) snapshot.canWait = false;
  wake();
}

export function noteInput() {
  isInputUnreported = true;
}

/**
 * Ask the ledger to record something. Resolves to null once it has, or else to the reason.
 * `done` is said afterwards, and `details` are the lines that a pit boss reads before approving.
 */
export function record(action, body, { done, details = [] } = {}) {
  if (state.pending) {
    warn("The last request is not recorded yet. Wait for it.");
    return Promise.resolve(state.notice.text);
  }
  const { moment, dealer } = state.table;
  const request = { moment, ...body, request_id: newRequestId() };
  state.pending = { action, dealer, done, details, body: request };
  changed();
  wake();
  return new Promise((resolve) => {
    waiting = { resolve };
  });
}

/** Stop asking. If the ledger had the request after all, the next look at the table shows it. */
export function withdraw() {
  finish("Withdrawn.");
}

export async function keepInStep() {
  for (;;) {
    let pause = POLL_MS;
    try {
      await nextTask()();
      state.isOnline = true;
    } catch (error) {
      state.isOnline = !(error instanceof NoAnswer);
      state.outageReason = error.reason;
      if (state.isOnline) meetRefusal(error);
      pause = RETRY_MS;
    }
    if (!state.pending) finish("The dealer changed before this was recorded.");
    changed();
    if (pause === RETRY_MS || !hasWork()) await sleep(pause);
  }
}

function nextTask() {
  if (state.owesLock) return sendLock;
  if (state.barrier) return rest;
  if (!state.table) return lookAtTable;
  if (state.draft?.unsent.length) return sendSnapshot;
  if (state.pending && !waiting.isAsking) return sendPending;
  if (isInputUnreported && Date.now() - lastReport > ACTIVITY_MS) return reportInput;
  return lookAtTable;
}

/** Cards that can wait go in place of the next look, which spares a full floor most requests. */
function hasWork() {
  const task = nextTask();
  if (task !== sendSnapshot) return ![lookAtTable, rest].includes(task);
  return Boolean(state.pending) || state.draft.unsent.some((snapshot) => !snapshot.canWait);
}

const sleep = (ms) =>
  new Promise((resolve) => {
    wakeUp = resolve;
    setTimeout(resolve, ms);
  });

function rest() {}

async function lookAtTable() {
  takeTable(await get(TABLE));
}

async function reportInput() {
  [isInputUnreported, lastReport] = [false, Date.now()];
  await post("/api/activity");
}

/** The cards go first, while the sign-in lasts. Whatever stops them does not stop the lock. */
async function sendLock() {
  try {
    for (const _ of [...(state.draft?.unsent ?? [])]) await sendSnapshot();
  } catch {
    // They are kept, and go after the terminal is unlocked.
  }
  if (!state.owesLock) return;
  await post("/api/lock");
  state.owesLock = false;
}

async function sendSnapshot() {
  const { draft } = state;
  const [snapshot] = draft.unsent;
  const { revision, entry } = snapshot;
  const body = { round: draft.number, round_key: draft.key, revision, entry };
  try {
    takeInspection(entry, await post(`${TABLE}/draft`, body));
  } catch (error) {
    if (!isFinal(error)) throw error;
    if (error.code === "round-over") {
      await lookAtTable();
      return;
    }
    state.inspection ??= { entry, faults: [], fouls: {}, names: {} };
    warn(error.message);
  }
  draft.unsent = draft.unsent.filter((each) => each !== snapshot);
}

async function sendPending() {
  const { pending } = state;
  const body = { ...pending.body, approver: waiting.approver };
  try {
    const recorded = await post(`${TABLE}/${pending.action}`, body);
    if (state.pending !== pending) return;
    takeRecorded(pending, recorded);
    finish(null);
  } catch (error) {
    if (!isFinal(error)) throw error;
    if (state.pending !== pending) return;
    if (error.code === "approval-needed") seekApproval(error.message, null);
    else if (BAD_APPROVALS.includes(error.code)) seekApproval(waiting.matter, error.message);
    else await giveUp(error);
  }
}

async function seekApproval(matter, complaint) {
  const asked = Object.assign(waiting, { matter, isAsking: true, approver: null });
  const approver = await askApproval(matter, state.pending.details, complaint, asked.username);
  if (waiting !== asked) return;
  Object.assign(asked, { isAsking: false, approver, username: approver?.username });
  if (!approver) {
    warn("Not approved, so nothing was recorded.");
    finish(state.notice.text);
  }
  changed();
  wake();
}

async function giveUp(refusal) {
  warn(refusal.message);
  finish(refusal.message);
  if (["conflict", "round-open", "round-over"].includes(refusal.code)) await lookAtTable();
}

function finish(complaint) {
  waiting.resolve?.(complaint);
  waiting = {};
  state.pending = null;
}

/** Whether it refuses the request itself, and not just whoever is at the terminal. */
const isFinal = (error) =>
  error instanceof Refusal && !(error.code in BARRIERS) && error.code !== "stale-page";

function meetRefusal(error) {
  if (error.code === "stale-page") location.reload();
  else if (error.code in BARRIERS)
    Object.assign(state, { barrier: BARRIERS[error.code], owesLock: false });
  else reportError(error);
}
