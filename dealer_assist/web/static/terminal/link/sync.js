// @ts-check
// The one loop that talks to the server: cards first, then the pending request, then a poll of the
// table. Whatever gets no answer is sent again unchanged.

import * as answers from "../model/answers.js";
import { dropSnapshot } from "../model/draft.js";
import { takeDraftRefusal, takeInspection } from "../model/inspection.js";
import { clearNotice, warn } from "../model/state.js";
import { NoAnswer, newRequestId, Refusal } from "./api.js";

/** @import { Credentials } from "../model/api_types.js" */
/** @import { AtTable, Notes, Pending } from "../model/state.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Api } from "./api.js" */

/**
 * @typedef {{now: () => number, after: (ms: number, then: () => void) => void}} Clock
 *
 * @typedef {object} Page What the loop needs of the screen.
 * @property {(matter: string, details: readonly string[], complaint: string | null,
 *   username: string | undefined, ended: AbortSignal) => Promise<Credentials | null>} askApproval
 * @property {() => void} reload
 * @property {(error: unknown) => void} report
 *
 * @typedef {object} Waiting The part of the pending request that is never stored.
 * @property {(complaint: string | null) => void} [resolve] Answers whoever called `record`.
 * @property {string} [matter] Why the server wants an approval.
 * @property {boolean} [isAsking] The pit boss's dialog is open.
 * @property {AbortController} [dialog] Closes that dialog, once the pit has answered.
 * @property {string} [idAtThePit] Its id, once it may be on the pit bosses' screens.
 * @property {boolean} [isCancelled] The dialog was closed after that.
 * @property {Credentials | null} [approver]
 */

export const STILL_PENDING = "The last request is not recorded yet. Wait for it.";

const NOT_APPROVED = "Not approved, so nothing was recorded.";
const POLL_MS = 2000;
const RETRY_MS = 1000;
const ACTIVITY_MS = 15_000;
/** @type {Record<string, "locked" | "displaced">} */
const LOCK_SCREENS = {
  "signed-out": "locked",
  "not-your-table": "displaced",
  forbidden: "displaced",
};
const BAD_APPROVALS = ["bad-approver", "bad-credentials", "locked-out"];
const STILL_UNAPPROVED = ["approval-needed", "awaiting-signatures"];
const OUT_OF_DATE = ["conflict", "round-open", "round-over"];

/** @param {{store: Store, api: Api, clock: Clock}} _ */
export function createSync({ store, api, clock }) {
  /** @type {Page} */
  let page;
  /** @type {Waiting} */
  let waiting = {};
  let endSleep = () => {};
  let isInputUnreported = false;
  let lastReport = 0;
  /** The id of a request that ended unrecorded, and must leave the pit bosses' screens. */
  let unwanted = "";

  /** @param {Page} screen */
  async function run(screen) {
    page = screen;
    for (;;) {
      try {
        await takeTurn();
      } catch (error) {
        // Whatever broke, such as the drawing, cards must still reach the server.
        page.report(error);
        await sleep(RETRY_MS);
      }
    }
  }

  async function takeTurn() {
    let pause = POLL_MS;
    try {
      await nextTask()?.();
      store.apply(answers.setOnline, true);
    } catch (error) {
      handleFailure(error);
      pause = RETRY_MS;
    }
    if (!store.state.pending) finish("The dealer changed before this was recorded.");
    store.publish();
    if (pause === RETRY_MS || !hasWork()) await sleep(waiting.idAtThePit ? RETRY_MS : pause);
  }

  /** Publish the state, and send at once whatever should not wait for the next poll. */
  function flush() {
    store.publish();
    if (hasWork()) endSleep();
  }

  /**
   * Ask the ledger to record something. Resolves to null once it has, or else to the reason.
   * It is for the table's present moment, unless `fields` name the one that a dialog showed.
   * @param {string} action
   * @param {object} fields
   * @param {Notes} [notes]
   * @returns {Promise<string | null>}
   */
  function record(action, fields, notes = {}) {
    if (store.state.pending) {
      store.apply(warn, STILL_PENDING);
      return Promise.resolve(STILL_PENDING);
    }
    const { moment, dealer } = /** @type {AtTable} */ (store.state).table;
    const body = { moment, ...fields, request_id: newRequestId() };
    // The refusal of an earlier try would otherwise outlast this one's success.
    store.apply(clearNotice);
    store.apply(answers.setPending, { ...notes, action, dealer, body });
    flush();
    return new Promise((resolve) => {
      waiting = { resolve };
    });
  }

  /** Stop asking. If the ledger had the request after all, the next poll shows it. */
  const withdraw = () => finish("Withdrawn.");

  /** Input keeps the sign-in from idling out, though it may record nothing. */
  function noteInput() {
    isInputUnreported = true;
  }

  function nextTask() {
    const { owesLock, lockScreen, table, draft, pending } = store.state;
    if (owesLock) return sendLock;
    if (lockScreen) return null;
    if (!table) return poll;
    if (draft?.unsent.length) return sendSnapshot;
    if (unwanted) return withdrawFromPit;
    if (pending && !waiting.isAsking) return () => sendPending(pending);
    if (pending && table.requests) return askPit;
    if (isInputUnreported && clock.now() - lastReport > ACTIVITY_MS) return reportInput;
    return poll;
  }

  /**
   * Cards that can wait go in place of the next poll, which spares a full floor most requests.
   * None waits in a browser that does not keep them.
   */
  function hasWork() {
    const [task, { pending, draft, isKept }] = [nextTask(), store.state];
    if (task === askPit) return !waiting.idAtThePit;
    if (task !== sendSnapshot) return task !== null && task !== poll;
    return Boolean(pending || !isKept || draft?.unsent.some((snapshot) => !snapshot.canWait));
  }

  /** @type {(ms: number) => Promise<void>} */
  const sleep = (ms) =>
    new Promise((resolve) => {
      endSleep = resolve;
      clock.after(ms, resolve);
    });

  async function poll() {
    store.apply(answers.takeTable, await api.get(api.tablePath));
  }

  async function reportInput() {
    [isInputUnreported, lastReport] = [false, clock.now()];
    await api.post("/api/activity");
  }

  /** The cards go first, while the dealer is still signed in. If they fail, the lock still goes. */
  async function sendLock() {
    try {
      for (const _ of store.state.draft?.unsent ?? []) await sendSnapshot();
    } catch {
      // They are kept, and go after the terminal is unlocked.
    }
    if (!store.state.owesLock) return;
    await api.post("/api/lock");
    store.apply(answers.clearOwedLock);
  }

  async function sendSnapshot() {
    const { draft } = store.state;
    if (!draft?.unsent.length) return;
    const [snapshot] = draft.unsent;
    const { revision, entry } = snapshot;
    const body = {
      round: draft.number,
      round_key: draft.key,
      revision,
      entry,
      all_set: draft.allSet,
    };
    try {
      store.apply(takeInspection, entry, await api.post(`${api.tablePath}/draft`, body));
    } catch (error) {
      if (!isFinal(error)) throw error;
      if (error.code === "round-over") return poll();
      store.apply(takeDraftRefusal, entry, error.message);
    }
    store.apply(dropSnapshot, snapshot);
  }

  /** The request is sent until the pit answers it. Once it is approved, that records it. */
  function askPit() {
    const pending = /** @type {Pending} */ (store.state.pending);
    waiting.idAtThePit = pending.body.request_id;
    return sendPending(pending, { ask_pit: true });
  }

  async function withdrawFromPit() {
    try {
      await api.post("/api/requests/withdrawal", { id: unwanted });
    } catch (error) {
      // It lapses by itself, and must not hold up the table.
      if (!isFinal(error)) throw error;
    }
    unwanted = "";
  }

  /** @type {(pending: Pending, approval?: object) => Promise<void>} */
  async function sendPending(pending, approval = { approver: waiting.approver }) {
    const body = { ...pending.body, ...approval };
    try {
      const recorded = await api.post(`${api.tablePath}/${pending.action}`, body);
      if (store.state.pending !== pending) return;
      store.apply(answers.takeRecorded, pending, recorded);
      finish(null);
    } catch (error) {
      if (!isFinal(error)) throw error;
      if (store.state.pending !== pending) return;
      const { code, message } = error;
      // Whoever asked is told once the new state is here to show.
      if (OUT_OF_DATE.includes(code)) await poll();
      if ("ask_pit" in approval && STILL_UNAPPROVED.includes(code)) return;
      if (code === "approval-needed" && waiting.isCancelled) giveUp(NOT_APPROVED);
      else if (code === "approval-needed") seekApproval(pending, message, null);
      else if ("ask_pit" in approval) giveUp(message);
      else if (BAD_APPROVALS.includes(code)) seekApproval(pending, waiting.matter ?? "", message);
      else giveUp(message);
    }
  }

  /** @type {(pending: Pending, matter: string, complaint: string | null) => Promise<void>} */
  async function seekApproval({ details = [] }, matter, complaint) {
    const username = waiting.approver?.username;
    const dialog = new AbortController();
    const asked = Object.assign(waiting, { matter, isAsking: true, approver: null, dialog });
    const approver = await page.askApproval(matter, details, complaint, username, dialog.signal);
    if (waiting !== asked) return;
    Object.assign(asked, { isAsking: false, approver, isCancelled: !approver });
    // The pit may have approved at that very moment, so the server is asked once more.
    if (!approver && !asked.idAtThePit) giveUp(NOT_APPROVED);
    flush();
  }

  /** @param {string} reason */
  function giveUp(reason) {
    store.apply(warn, reason);
    finish(reason);
  }

  /** @param {string | null} complaint */
  function finish(complaint) {
    if (complaint && waiting.idAtThePit) unwanted = waiting.idAtThePit;
    waiting.dialog?.abort();
    waiting.resolve?.(complaint);
    waiting = {};
    store.apply(answers.setPending, null);
  }

  /** @param {unknown} error */
  function handleFailure(error) {
    if (error instanceof NoAnswer) return store.apply(answers.setOnline, false, error.reason);
    store.apply(answers.setOnline, true);
    const code = error instanceof Refusal ? error.code : "";
    if (code === "stale-page") page.reload();
    else if (code in LOCK_SCREENS) store.apply(answers.setLockScreen, LOCK_SCREENS[code]);
    else page.report(error);
  }

  return { run, flush, record, withdraw, noteInput, poll };
}

/**
 * Whether the request itself is refused, so that signing in or reloading would not help.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
const isFinal = (error) =>
  error instanceof Refusal && !(error.code in LOCK_SCREENS) && error.code !== "stale-page";
