// @ts-check
// The loop that sends the camera's frames, one at a time, and lays the cards that come back.

import { holdersToRead, takeProposals } from "../model/reads.js";
import { withCamera } from "../model/state.js";
import { NoAnswer, Refusal } from "./api.js";

/** @import { Proposal, Proposals, TableCamera } from "../model/api_types.js" */
/** @import { Draft } from "../model/draft.js" */
/** @import { Camera } from "../model/state.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Api } from "./api.js" */
/** @import { Clock } from "./sync.js" */

/**
 * @typedef {{picture: string, cutOut: (proposals: Proposal[]) => Promise<void>}} Frame
 *
 * @typedef {object} Source Where frames come from. Whatever it throws is in words for the dealer.
 * @property {(camera: TableCamera) => Promise<void>} open Does nothing if it is open and working.
 * @property {() => Promise<Frame>} take
 * @property {() => void} forget Drops every picture.
 * @property {() => void} close
 */

const FRAME_GAP_MS = 200;
const RETRY_MS = 500;
const REST_MS = 2000;
/** How long frames may be turned away before the dealer is told. */
const PATIENCE_MS = 10_000;
/** Keys that come closer together than this are one run of typing. */
const TYPING_MS = 1500;
/** A key that comes sooner than this after a change was pressed before the change was seen. */
const SEEING_MS = 400;
const MOVED = "The camera has moved. A pit boss must mark it again.";
const BUSY = "The server is too busy to read the camera.";
/** The next frame or poll usually puts these right. */
const PASSING = ["busy", "conflict", "round-over"];

/** @param {{store: Store, api: Api, clock: Clock, source: Source, flush: () => void}} _ */
export function createFrames({ store, api, clock, source, flush }) {
  /** @type {{key?: string, hands: Proposals}} */
  let latest = { hands: {} };
  let seen = store.state;
  let lastTyping = -Infinity;
  /** @type {number | null} */
  let turnedAwaySince = null;
  let endRest = () => {};

  /** @param {(error: unknown) => void} report */
  async function run(report) {
    store.subscribe(watch);
    for (;;) {
      let gap = REST_MS;
      try {
        gap = await takeTurn().then(noteSuccess, handleFailure);
        layCards();
      } catch (error) {
        report(error);
      }
      await pause(gap);
    }
  }

  /** @type {(gap: number) => Promise<void>} */
  const pause = (gap) =>
    new Promise((resolve) => {
      const isResting = !holdersToRead(store.state).length;
      endRest = isResting ? resolve : () => {};
      clock.after(isResting ? REST_MS : gap, resolve);
    });

  function watch() {
    const [before, now] = [seen, store.state];
    seen = now;
    const isEdited = now.typed !== before.typed || now.draft?.sheet !== before.draft?.sheet;
    if (isEdited && before.draft?.allSet) lastTyping = clock.now();
    if (holdersToRead(now).length || (now.table && !before.table)) endRest();
  }

  async function takeTurn() {
    const { table, draft, lockScreen } = store.state;
    if (latest.key !== draft?.key) {
      latest = { key: draft?.key, hands: {} };
      source.forget();
    }
    if (!table?.camera || table.camera.problem || lockScreen || !store.isTabInUse()) {
      source.close();
      return setStatus("off");
    }
    // Opened ahead, so that the first frame is not late and a fault shows before the round.
    await source.open(table.camera);
    const holders = holdersToRead(store.state);
    if (draft && draft.key === store.state.draft?.key && holders.length) {
      await sendFrame(draft, holders);
    } else if (store.state.camera.status !== "moved") setStatus("ready");
  }

  /** @type {(draft: Draft, holders: number[]) => Promise<void>} */
  async function sendFrame({ number, key }, holders) {
    const { picture, cutOut } = await source.take();
    const body = { round: number, round_key: key, holders, picture };
    /** @type {{moved: boolean, hands: Proposals}} */
    const { moved, hands } = await api.post(`${api.tablePath}/frame`, body);
    // The answer has every hand that has been read, but this frame may show only these.
    await cutOut(holders.flatMap((holder) => hands[holder] ?? []));
    latest = { key, hands: { ...latest.hands, ...hands } };
    if (moved) setStatus("moved", MOVED);
    else setStatus("ready");
  }

  /** Cards wait for a run of typing to end, since they can move the cursor. */
  function layCards() {
    const before = store.state;
    if (!latest.key || !store.isTabInUse() || clock.now() - lastTyping < TYPING_MS) return;
    store.apply(takeProposals, latest.key, latest.hands);
    if (store.state === before) return;
    seen = store.state;
    if (store.state.camera !== before.camera) clock.after(SEEING_MS, noteSeen);
    flush();
  }

  function noteSeen() {
    store.apply(withCamera, { unseenChanges: store.state.camera.unseenChanges - 1 });
    store.publish();
  }

  function noteSuccess() {
    turnedAwaySince = null;
    return FRAME_GAP_MS;
  }

  /**
   * Returns how long to wait before the next frame.
   * @param {Error} error
   */
  function handleFailure(error) {
    const code = error instanceof Refusal || error instanceof NoAnswer ? error.code : undefined;
    if (code && PASSING.includes(code)) {
      turnedAwaySince ??= clock.now();
      if (clock.now() - turnedAwaySince < PATIENCE_MS) return RETRY_MS;
    }
    setStatus("failed", code === "busy" ? BUSY : error.message);
    return REST_MS;
  }

  /** @type {(status: Camera["status"], reason?: string) => void} */
  function setStatus(status, reason = "") {
    const { camera } = store.state;
    if (camera.status === status && camera.reason === reason) return;
    store.apply(withCamera, { status, reason });
    store.publish();
  }

  return { run };
}
