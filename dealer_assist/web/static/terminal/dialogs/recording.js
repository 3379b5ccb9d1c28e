// @ts-check
// A form that records something, for the table as the form showed it.

import { store, sync } from "../app.js";
import { same } from "../model/draft.js";
import { entryOf } from "../model/sheet.js";
import { warn } from "../model/state.js";
import { drawDialog, openDialog } from "./dialog.js";

/** @import { AtTable, InRound, Notes } from "../model/state.js" */
/** @import { Complaint, Form } from "./dialog.js" */

/**
 * @typedef {(action: string, body: object, notes?: Notes) => Promise<string | null>} Send
 * @typedef {Omit<Form, "submit"> & {
 *   submit: (send: Send, fields: FormData, button?: string) => Complaint | Promise<Complaint>,
 * }} Recording
 */

export const MOVED_ON =
  "The table has changed, so nothing was recorded. Check this, and confirm again";

export const CARDS_CHANGED = "The cards have changed again. Cancel, and check them";

/** @param {InRound["draft"]} draft */
export const hasSameCards = ({ sheet }) =>
  same(entryOf(sheet), store.state.draft && entryOf(store.state.draft.sheet));

const current = () => /** @type {AtTable} */ (store.state);

/**
 * If the table has moved on, nothing is recorded and the form is drawn again, keeping what was
 * typed. It closes if `describe` then gives nothing.
 * @param {(state: AtTable) => Recording | null} describe
 */
export function recordingDialog(describe) {
  const first = describe(current());
  if (!first) return;
  let [form, { moment }] = [first, current().table];
  const isFresh = () => moment === current().table.moment;
  /** @type {Send} */
  const send = (action, body, notes) => sync.record(action, { moment, ...body }, notes);

  /** @type {Form["submit"]} */
  const submit = async (fields, button) => {
    if (isFresh()) {
      const complaint = await form.submit(send, fields, button);
      if (!complaint || isFresh()) return complaint;
    }
    const next = describe(current());
    if (!next) return store.apply(warn, "The table has changed, so nothing was recorded.");
    [form, { moment }] = [next, current().table];
    drawDialog(dialog, { ...form, submit });
    return MOVED_ON;
  };
  const dialog = openDialog({ ...form, submit });
}

/**
 * The same, for as long as this round is open.
 * @type {(opened: InRound, describe: (state: InRound) => Recording) => void}
 */
export const roundDialog = (opened, describe) =>
  recordingDialog(({ draft, ...state }) =>
    draft?.key === opened.draft.key ? describe({ ...state, draft }) : null,
  );
