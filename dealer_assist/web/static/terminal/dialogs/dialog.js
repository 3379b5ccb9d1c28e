// @ts-check
// Modal forms, and the fields that they share.

import { store } from "../app.js";
import { config } from "../config.js";
import { classes, h, patch } from "../dom.js";
import { NoAnswer, Refusal } from "../link/api.js";
import { plainAmount } from "../model/amounts.js";
import { cardSpelled } from "../model/card_reader.js";
import { sentence } from "../words.js";

/**
 * @typedef {string | null | undefined | void} Complaint
 *
 * @typedef {object} Form
 * @property {string} title
 * @property {unknown} body
 * @property {Record<string, string>} [buttons] Each one's value and label. The first is the main.
 * @property {(fields: FormData, button?: string) => Complaint | Promise<Complaint>} [submit] A
 *   complaint keeps the form open as it was typed.
 * @property {string} [kind]
 * @property {Complaint} [complaint]
 * @property {boolean} [canClose]
 */

/** @param {Form} form */
export function openDialog(form) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = form.kind ?? "";
  dialog.setAttribute("closedby", form.canClose === false ? "none" : "closerequest");
  drawDialog(dialog, form);
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!dialog.hasAttribute("aria-busy")) send(dialog, form, event);
  });
  // However its field is reached, the first key replaces an amount or a card.
  dialog.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.takes) target.select();
  });
  dialog.showModal();
  // A doubled or stray Space must press nothing, so the focus starts on a field or on the title.
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("input, button");
  const isField = first instanceof HTMLInputElement && first.type !== "checkbox";
  (isField ? first : dialog.querySelector("h2"))?.focus();
  return dialog;
}

/**
 * Drawn again, a field that has been typed in keeps its text.
 * @type {(dialog: HTMLDialogElement, form: Form) => void}
 */
export function drawDialog(
  dialog,
  { title, body, buttons = {}, submit, complaint, canClose = true },
) {
  dialog.setAttribute("aria-label", title);
  const submits = Object.entries(buttons).map(([value, label], index) =>
    h("button", { class: classes(index === 0 && "primary"), value }, label),
  );
  const close = h("button", { type: "button", "data-close": true }, submit ? "Cancel" : "Close");
  patch(
    dialog,
    h(
      "form",
      { autocomplete: "off" },
      h("h2", { tabindex: -1 }, title, config.demo && h("span", { class: "demo" }, "DEMO")),
      h("div", { class: "body" }, body),
      h("p", { class: "complaint", role: "alert" }, complaint && sentence(complaint)),
      h("p", { class: "waiting" }, "Not recorded yet. Retrying…"),
      h("div", { class: "buttons" }, submits, canClose && close),
    ),
  );
}

/** @type {(dialog: HTMLDialogElement, form: Form, event: SubmitEvent) => Promise<void>} */
async function send(dialog, { submit }, { target, submitter }) {
  const shown = /** @type {Element} */ (dialog.querySelector(".complaint"));
  shown.textContent = "";
  dialog.setAttribute("aria-busy", "true");
  let complaint;
  try {
    const fields = new FormData(/** @type {HTMLFormElement} */ (target));
    // Three scans at a password would otherwise lock the account.
    complaint = cardSpelled(textIn(fields, "password").toLowerCase())
      ? "That was a card, not a password. It was not entered"
      : await submit?.(fields, submitter?.getAttribute("value") ?? undefined);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    complaint = error.message;
  }
  dialog.removeAttribute("aria-busy");
  forgetPasswords();
  if (complaint) shown.textContent = sentence(complaint);
  else dialog.close();
  store.publish();
}

export function forgetPasswords() {
  for (const input of document.querySelectorAll("input")) {
    if (input.type === "password") input.value = "";
  }
}

/** @type {(fields: FormData, name: string) => string} */
export const textIn = (fields, name) => String(fields.get(name) ?? "");

/** @type {(fields: FormData, name: string) => string} */
export const amountIn = (fields, name) => plainAmount(config, textIn(fields, name));

/** @param {unknown[]} text */
export const paragraph = (...text) => h("p", {}, text);

/** @param {readonly string[]} lines */
export const detailList = (lines) =>
  lines.length > 0 &&
  h(
    "ul",
    { class: "details" },
    lines.map((line) => h("li", {}, line)),
  );

/** The digits of these fields are read from the keys, as at the table. */
export const AMOUNT = { inputmode: "decimal", maxlength: 40, "data-takes": "number" };

/** @typedef {(label: string, name: string, attributes?: object) => unknown} Field */

/** @type {Field} */
export const field = (label, name, attributes = {}) =>
  h("label", { class: "field" }, label, h("input", { name, maxlength: 100, ...attributes }));

/** @type {Field} */
export const noteField = (label, name, attributes = {}) =>
  field(label, name, { maxlength: 2000, ...attributes });

/** @type {Field} */
export const amountField = (label, name, attributes = {}) =>
  field(`${label} (${config.symbol})`, name, { ...AMOUNT, ...attributes });

/** @type {Field} */
export const cardField = (label, name, attributes = {}) =>
  field(label, name, { autocapitalize: "none", "data-takes": "card", ...attributes });

/** @type {(type: string, name: string, value: unknown, label: string, checked?: boolean) => unknown} */
export const choice = (type, name, value, label, checked = false) =>
  h("label", { class: "choice" }, h("input", { type, name, value, checked }), label);

/** @type {(legend: string, ...options: unknown[]) => unknown} */
export const choices = (legend, ...options) =>
  h("fieldset", { class: "choices" }, h("legend", {}, legend), options);

export const credentialFields = (username = "", secret = "Password") => [
  field("Username", "username", { value: username, required: true, autocapitalize: "none" }),
  field(secret, "password", {
    type: "password",
    maxlength: 200,
    required: true,
    autocomplete: "off",
    autofocus: Boolean(username),
  }),
];

/** For approving, where a PIN will do. It never signs anyone in. */
export const signatureFields = (username = "") =>
  credentialFields(username, config.pages.pin ? "PIN or password" : "Password");

/** @param {FormData} fields */
export const credentialsIn = (fields) => ({
  username: textIn(fields, "username"),
  password: textIn(fields, "password"),
});
