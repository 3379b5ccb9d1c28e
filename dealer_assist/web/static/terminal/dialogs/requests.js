// Signing what the dealer is asked to sign, and calling a pit boss.

import { MEANT_TO_REFUSE, summaryView } from "../../requests/summary.js";
import { api, store, sync } from "../app.js";
import { config } from "../config.js";
import { h } from "../dom.js";
import { NoAnswer, Refusal } from "../link/api.js";
import { callOf } from "../model/requests.js";
import { inform, warn } from "../model/state.js";
import { sentence } from "../words.js";
import { field, noteField, openDialog, textIn } from "./dialog.js";

export function signRequest({ table }) {
  const { to_answer: requests, has_pin: hasPin } = table.requests;
  const [{ id, seen, summary }] = requests;
  const secret = { type: "password", maxlength: 200, required: true, autofocus: true };
  const pinLink = !hasPin && config.pages.pin && h("a", { href: config.pages.pin }, "Choose a PIN");
  openDialog({
    title: summary.title,
    kind: "approval",
    body: [
      summaryView(requests[0]),
      h(
        "div",
        { class: "columns" },
        hasPin
          ? field("Your PIN", "password", { ...secret, inputmode: "numeric" })
          : field("Your password", "password", secret),
        noteField("Why, if you refuse", "reason"),
      ),
      pinLink,
    ],
    buttons: { sign: "Sign", refuse: "Refuse" },
    async submit(fields, button) {
      const signed = { id, seen, password: textIn(fields, "password") };
      const reason = textIn(fields, "reason");
      if (reason && button !== "refuse") return MEANT_TO_REFUSE;
      await (button === "refuse"
        ? api.post("/api/requests/refusal", { ...signed, reason })
        : api.post("/api/requests/signature", signed));
      store.apply(inform, button === "refuse" ? "You have refused to sign." : "Signed.");
      // The answer stands even if this fails, as it does once a signed closer ends the shift.
      await sync.poll().catch(() => {});
    },
  });
}

/** Calls a pit boss, or ends the call. Dealing goes on meanwhile. */
export async function toggleCall(state) {
  const call = callOf(state);
  try {
    await (call
      ? api.post("/api/requests/withdrawal", { id: call.id })
      : api.post(`${api.tablePath}/call`));
    await sync.poll();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    store.apply(warn, sentence(error.message));
  }
  store.publish();
}
