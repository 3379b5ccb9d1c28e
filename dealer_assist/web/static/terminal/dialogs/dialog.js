// Modal forms, and the fields that they share.

import { store } from "../app.js";
import { config } from "../config.js";
import { classes, h, patch } from "../dom.js";
import { NoAnswer, Refusal } from "../link/api.js";
import { cardSpelled } from "../model/card_reader.js";
import { sentence } from "../words.js";

/**
 * `submit(fields, button)` returns a complaint, which keeps the form open as it was typed, or
 * nothing. `buttons` maps each submit button's value to its label; the first is the main one.
 */
export function openDialog({
  title,
  body,
  buttons = {},
  submit,
  kind,
  complaint,
  canClose = true,
}) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = kind ?? "";
  dialog.setAttribute("aria-label", title);
  dialog.setAttribute("closedby", canClose ? "closerequest" : "none");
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
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!dialog.hasAttribute("aria-busy")) send(dialog, submit, event);
  });
  dialog.showModal();
  // A doubled or stray Space must press nothing, so the focus starts on a field or on the title.
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("input, button");
  const isField = first?.matches("input:not([type=checkbox])");
  (isField ? first : dialog.querySelector("h2")).focus();
  return dialog;
}

async function send(dialog, submit, { target: form, submitter }) {
  const shown = dialog.querySelector(".complaint");
  shown.textContent = "";
  dialog.setAttribute("aria-busy", "true");
  let complaint;
  try {
    const fields = new FormData(form);
    // Three scans at a password would otherwise lock the account.
    complaint = cardSpelled(fields.get("password")?.toLowerCase())
      ? "That was a card, not a password. It was not entered"
      : await submit(fields, submitter?.value);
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
  for (const secret of document.querySelectorAll("[type=password]")) secret.value = "";
}

export const paragraph = (...text) => h("p", {}, text);

export const field = (label, name, attributes = {}) =>
  h("label", { class: "field" }, label, h("input", { name, maxlength: 100, ...attributes }));

export const noteField = (label, name, attributes = {}) =>
  field(label, name, { maxlength: 2000, ...attributes });

export const choice = (type, name, value, label, checked = false) =>
  h("label", { class: "choice" }, h("input", { type, name, value, checked }), label);

export const choices = (legend, ...options) =>
  h("fieldset", { class: "choices" }, h("legend", {}, legend), options);

export const credentialFields = (username = "") => [
  field("Username", "username", { value: username, required: true, autocapitalize: "none" }),
  field("Password", "password", {
    type: "password",
    maxlength: 200,
    required: true,
    autocomplete: "off",
    autofocus: Boolean(username),
  }),
];

export const credentialsIn = (fields) => ({
  username: fields.get("username"),
  password: fields.get("password"),
});
