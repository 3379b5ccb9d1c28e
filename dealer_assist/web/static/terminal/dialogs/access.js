// Who is at the terminal: the lock, relief, and signing out.

import { config, csrfToken } from "../config.js";
import { h, patch } from "../dom.js";
import { takeTable } from "../link/answers.js";
import { get, newRequestId, post, TABLE } from "../link/api.js";
import { sendCardsNow, wake } from "../link/sync.js";
import { changed, inform, state } from "../model/state.js";
import {
  credentialFields,
  credentialsIn,
  forgetPasswords,
  openDialog,
  paragraph,
} from "./dialog.js";

const BARRIERS = {
  locked: ["Terminal locked", "Nothing is lost. The dealer signs in to carry on."],
  displaced: [
    "This table is no longer yours",
    "It has been closed, or another dealer has it. Its dealer can sign in here.",
  ],
};

let shown = null;

export function lockTerminal() {
  if (state.barrier) return;
  Object.assign(state, { barrier: "locked", owesLock: true });
  changed();
  wake();
}

/** Keeps the lock screen up for exactly as long as the state has a barrier. */
export function showBarrier() {
  if (shown?.barrier === state.barrier && shown.dialog.open) return;
  shown?.dialog.close();
  shown = state.barrier && { barrier: state.barrier, dialog: barrierDialog(state.barrier) };
}

function barrierDialog(barrier) {
  const [title, explanation] = BARRIERS[barrier];
  const [dealer, beneath] = [state.table?.dealer, document.querySelectorAll("dialog")];
  forgetPasswords();
  const way =
    barrier === "locked"
      ? h("a", { href: config.pages.signIn }, "Sign in as someone else")
      : h("a", { href: config.pages.picker }, "Choose a table");
  const dialog = openDialog({
    title,
    kind: "barrier",
    canClose: false,
    body: [
      state.table && paragraph(h("b", {}, `${state.table.name} · ${state.table.game.title}`)),
      paragraph(explanation),
      credentialFields(dealer),
      way,
    ],
    buttons: { unlock: "Unlock" },
    async submit(fields) {
      await post("/api/unlock", credentialsIn(fields));
      state.owesLock = false;
      try {
        takeTable(await get(TABLE));
      } catch (error) {
        if (error.code !== "not-your-table") throw error;
        location.assign(config.pages.picker);
        return;
      }
      if (state.table.dealer !== dealer) for (const form of beneath) form.close();
      state.barrier = null;
      wake();
    },
  });
  dialog.addEventListener("close", showBarrier);
  return dialog;
}

export function relieveDealer() {
  const request_id = newRequestId();
  openDialog({
    title: "Dealer relief",
    body: [
      paragraph("The incoming dealer signs here. Any round in progress carries on."),
      credentialFields(),
    ],
    buttons: { relieve: "Take over" },
    async submit(fields) {
      if (state.pending) return "The last request is not recorded yet. Wait for it.";
      const incoming = credentialsIn(fields);
      await post(`${TABLE}/relief`, { request_id, moment: state.table.moment, incoming });
      takeTable(await get(TABLE));
      inform(`${state.table.dealer_name} is now dealing.`);
    },
  });
}

export function signOut() {
  sendCardsNow();
  const open = state.draft && ` Round ${state.draft.number} stays open for the next dealer.`;
  openDialog({
    title: "Sign out",
    body: paragraph("You will leave the table.", open),
    buttons: { leave: "Sign out" },
    submit() {
      if (state.pending || state.draft?.unsent.length) {
        return "The server does not have everything yet. Wait for it, or lock the terminal.";
      }
      const token = h("input", { type: "hidden", name: "csrf_token", value: csrfToken });
      const holder = document.body.appendChild(document.createElement("div"));
      patch(holder, h("form", { method: "post", action: config.pages.signOut }, token));
      holder.firstChild.submit();
    },
  });
}
