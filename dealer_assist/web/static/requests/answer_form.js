// @ts-check
// One request on an office page, with the means to sign or refuse it.

import { h, patch } from "../terminal/dom.js";
import { NoAnswer, Refusal } from "../terminal/link/api.js";
import { sentence } from "../terminal/words.js";
import { MEANT_TO_REFUSE, summaryView } from "./summary.js";

/** @import { Api } from "../terminal/link/api.js" */
/** @import { Request } from "./summary.js" */

const YES = { approval: "Approve", signature: "Sign this", call: "On my way" };

/**
 * It is drawn once, so that nothing changes under the signer's finger.
 * @param {Request} request
 * @param {{api: Api, hasPin: boolean, pinPage?: string, done: () => void,
 *   missed: (words: string) => void}} _
 */
export function answerForm(request, { api, hasPin, pinPage, done, missed }) {
  const form = document.createElement("form");
  const { id, seen, kind, summary } = request;
  form.className = "request panel";
  form.autocomplete = "off";
  form.setAttribute("aria-label", summary.title);
  patch(
    form,
    h("h2", {}, summary.title),
    summaryView(request),
    h(
      "div",
      { class: "answer" },
      kind !== "call" && signingFields(hasPin, pinPage),
      h("p", { class: "notice bad", role: "alert" }),
      h(
        "div",
        { class: "actions" },
        h("button", { class: "primary" }, YES[kind]),
        kind !== "call" && h("button", { value: "refuse" }, "Refuse"),
      ),
    ),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    const { password, reason } = Object.fromEntries(new FormData(form));
    const isRefusal = event.submitter?.getAttribute("value") === "refuse";
    const complaint = /** @type {Element} */ (form.querySelector("[role=alert]"));
    if (reason && !isRefusal) return patch(complaint, MEANT_TO_REFUSE);
    form.setAttribute("aria-busy", "true");
    try {
      await (isRefusal
        ? api.post("/api/requests/refusal", { id, seen, password, reason })
        : api.post("/api/requests/signature", { id, seen, password }));
      done();
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
      // The form is about to go, just as it does after an answer that counted.
      if (error instanceof Refusal && (error.code === "conflict" || !form.isConnected)) {
        missed(`Your answer to “${summary.title}” did not count: ${error.message}.`);
      }
      patch(complaint, sentence(error.message));
      const secret = form.querySelector("input[type=password]");
      if (secret instanceof HTMLInputElement) secret.value = "";
      form.removeAttribute("aria-busy");
    }
  });
  return form;
}

/** @type {(hasPin: boolean, pinPage?: string) => unknown} */
function signingFields(hasPin, pinPage) {
  /** @type {(label: string, attributes: Record<string, unknown>) => unknown} */
  const field = (label, attributes) =>
    h("label", { class: "field" }, h("span", {}, label), h("input", attributes));
  const secret = { name: "password", type: "password", maxlength: 200, required: true };
  return [
    field(hasPin ? "Your PIN" : "Your password", { ...secret, inputmode: hasPin && "numeric" }),
    !hasPin && pinPage && h("p", {}, h("a", { href: pinPage }, "Choose a PIN for next time")),
    field("Why, if you refuse", { name: "reason", maxlength: 2000 }),
  ];
}
