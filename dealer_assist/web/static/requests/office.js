// @ts-check
// Brings requests to whichever office page is open, and sends on a form that waits for signatures.

import { h, patch } from "../terminal/dom.js";
import { createApi, NoAnswer, Refusal } from "../terminal/link/api.js";
import { answerForm } from "./answer_form.js";
import { chime, readySound } from "./chime.js";
import { summaryView } from "./summary.js";

/** @import { Inbox, Request } from "./summary.js" */

const RING_AGAIN_MS = 20_000;

const section = /** @type {HTMLElement} */ (document.querySelector("#requests"));
const waitingForm = document.querySelector("form#waiting");
const { csrf = "", pinPage, isPit } = section.dataset;
const api = createApi({ table: 0, csrfToken: csrf, fetch });
const status = section.appendChild(document.createElement("div"));
const title = document.title;
/** @type {Map<string, HTMLFormElement>} */
const forms = new Map();
let [isAsking, isLeaving, rangAt, silentPolls] = [false, false, 0, 0];

async function refresh() {
  if (isAsking || isLeaving) return;
  isAsking = true;
  try {
    /** @type {Inbox} */
    const inbox = await api.get("/api/requests");
    show(inbox);
    if (waitingForm instanceof HTMLFormElement) follow(waitingForm, inbox.asked);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    const cause = error instanceof Refusal ? error.message : "the server is not answering";
    patch(status, h("p", { class: "notice bad" }, `No request can reach this screen: ${cause}.`));
  } finally {
    isAsking = false;
  }
}

/** @param {Inbox} inbox */
function show({ to_answer: requests, has_pin: hasPin }) {
  // A phone's keypad for a PIN cannot type a password, so a form is drawn again if that changes.
  const keyOf = (/** @type {Request} */ { id, seen }) => `${id} ${seen} ${hasPin}`;
  for (const [key, form] of forms) {
    if (requests.some((request) => keyOf(request) === key)) continue;
    form.remove();
    forms.delete(key);
  }
  const fresh = requests.filter((request) => !forms.has(keyOf(request)));
  for (const request of fresh) {
    const form = answerForm(request, { api, hasPin, pinPage, done: refresh, missed });
    forms.set(keyOf(request), section.appendChild(form));
  }
  // A slip may wait a good while for its chips, but a table stands still for the pit.
  if (fresh.length || (isPit && forms.size && Date.now() - rangAt > RING_AGAIN_MS)) {
    rangAt = Date.now();
    chime();
  }
  document.title = forms.size ? `(${forms.size}) ${title}` : title;
  drawStatus();
}

/** @param {string} words */
function missed(words) {
  const notice = document.createElement("p");
  notice.className = "notice bad status";
  notice.role = "alert";
  patch(notice, words, h("button", {}, "OK"));
  notice.addEventListener("click", () => notice.remove());
  section.prepend(notice);
}

function drawStatus() {
  // The sound takes a moment to start, even where the browser allows it.
  silentPolls = (isPit || forms.size > 0) && !readySound() ? silentPolls + 1 : 0;
  const isSilent = silentPolls > 2;
  const isOutOfSight = forms.size > 0 && section.getBoundingClientRect().bottom < 0;
  // Any tap lets the page make a sound, so the button needs no code.
  patch(
    status,
    isOutOfSight && h("a", { class: "button jump", href: "#requests" }, `${forms.size} to answer`),
    !isOutOfSight && isSilent && h("button", { class: "jump" }, "Turn on the sound of requests"),
  );
}

/** @type {(form: HTMLFormElement, asked: Request[]) => void} */
function follow(form, asked) {
  const request = asked.find((each) => each.id === form.dataset.request);
  // The form's own page says what came of it.
  if (request?.status !== "waiting") {
    form.requestSubmit();
    return;
  }
  const signed = request.signed_by.map((name) => `${name} has signed. `);
  patch(
    /** @type {Element} */ (form.querySelector(".request")),
    h("h2", {}, request.summary.title),
    summaryView(request),
    h("p", { class: "pending" }, signed, `Waiting for ${request.waits_for.join(" and ")}.`),
  );
}

if (waitingForm instanceof HTMLFormElement) {
  waitingForm.addEventListener("submit", () => {
    isLeaving = true;
  });
  // Only this page can send the form on, so nobody should be left to sign it in vain.
  addEventListener("beforeunload", (event) => isLeaving || event.preventDefault());
  addEventListener("pagehide", () => {
    if (isLeaving) return;
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
    const body = JSON.stringify({ id: waitingForm.dataset.request });
    fetch("/api/requests/withdrawal", { method: "POST", headers, body, keepalive: true });
  });
}
if ((waitingForm || "signs" in section.dataset) && !document.querySelector("#too-old")) {
  new Worker(new URL("ticks.js", import.meta.url)).addEventListener("message", refresh);
  refresh();
}
