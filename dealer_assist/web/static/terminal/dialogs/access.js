// Who is at the terminal: the lock, relief, and signing out.

import { api, store, sync } from "../app.js";
import { config, csrfToken } from "../config.js";
import { h, patch } from "../dom.js";
import { newRequestId } from "../link/api.js";
import { STILL_PENDING } from "../link/sync.js";
import { clearOwedLock, lock, setLockScreen } from "../model/answers.js";
import { hurrySnapshots } from "../model/draft.js";
import { inform } from "../model/state.js";
import {
  credentialFields,
  credentialsIn,
  forgetPasswords,
  openDialog,
  paragraph,
} from "./dialog.js";

const LOCK_SCREENS = {
  locked: ["Terminal locked", "Nothing is lost. The dealer signs in to carry on."],
  displaced: [
    "This table is no longer yours",
    "It has been closed, or another dealer has it. Its dealer can sign in here.",
  ],
};

let shown = null;

export function lockTerminal() {
  if (store.state.lockScreen) return;
  store.apply(lock);
  sync.flush();
}

/** Keeps the lock screen up for exactly as long as the state asks for it. */
export function showLockScreen() {
  const { lockScreen } = store.state;
  if (shown?.lockScreen === lockScreen && shown.dialog.open) return;
  shown?.dialog.close();
  shown = lockScreen && { lockScreen, dialog: lockDialog(store.state) };
}

function lockDialog({ lockScreen, table }) {
  const [title, explanation] = LOCK_SCREENS[lockScreen];
  const [dealer, beneath] = [table?.dealer, document.querySelectorAll("dialog")];
  forgetPasswords();
  const way =
    lockScreen === "locked"
      ? h("a", { href: config.pages.signIn }, "Sign in as someone else")
      : h("a", { href: config.pages.picker }, "Choose a table");
  const dialog = openDialog({
    title,
    kind: "barrier",
    canClose: false,
    body: [
      table && paragraph(h("b", {}, `${table.name} · ${table.game.title}`)),
      paragraph(explanation),
      credentialFields(dealer),
      way,
    ],
    buttons: { unlock: "Unlock" },
    async submit(fields) {
      await api.post("/api/unlock", credentialsIn(fields));
      store.apply(clearOwedLock);
      try {
        await sync.poll();
      } catch (error) {
        if (error.code !== "not-your-table") throw error;
        location.assign(config.pages.picker);
        return;
      }
      if (store.state.table.dealer !== dealer) for (const form of beneath) form.close();
      store.apply(setLockScreen, null);
      sync.flush();
    },
  });
  dialog.addEventListener("close", showLockScreen);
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
      if (store.state.pending) return STILL_PENDING;
      const [{ moment }, incoming] = [store.state.table, credentialsIn(fields)];
      await api.post(`${api.tablePath}/relief`, { request_id, moment, incoming });
      await sync.poll();
      store.apply(inform, `${store.state.table.dealer_name} is now dealing.`);
    },
  });
}

export function signOut({ draft }) {
  store.apply(hurrySnapshots);
  sync.flush();
  const open = draft && ` Round ${draft.number} stays open for the next dealer.`;
  openDialog({
    title: "Sign out",
    body: paragraph("You will leave the table.", open),
    buttons: { leave: "Sign out" },
    submit() {
      if (store.state.pending || store.state.draft?.unsent.length) {
        return "The server does not have everything yet. Wait for it, or lock the terminal.";
      }
      const token = h("input", { type: "hidden", name: "csrf_token", value: csrfToken });
      const holder = document.body.appendChild(document.createElement("div"));
      patch(holder, h("form", { method: "post", action: config.pages.signOut }, token));
      holder.firstChild.submit();
    },
  });
}
