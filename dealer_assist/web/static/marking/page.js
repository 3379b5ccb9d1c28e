// @ts-check
// The marking page: the picture's source, trials of the marks, and sending the form.

import { chooseCamera, listCameras, openCamera } from "../camera.js";
import { asField, fitted } from "./areas.js";
import { createEditor } from "./editor.js";

/** @import { Area } from "./areas.js" */
/** @import { Read } from "./editor.js" */
/** @typedef {{view: HTMLElement, aspect: number, id?: string, frame: () => Promise<Blob>, close: () => void}} Source */

const SETTLING_MS = 600;
const NO_ANSWER = "The server is not answering. Press Read again in a moment.";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.marking"));
/** @type {(selector: string) => any} */
const part = (selector) => form.querySelector(selector);
/** @type {{hands: string[], table: Area[], seat: Area[], trialUrl: string, drawnUrl: string}} */
const config = JSON.parse(form.dataset.config ?? "");
const mode = () => form.mode.value;
const startingAreas = () => (mode() === "one-seat" ? config.seat : config.table);
/** @type {(holder: number) => string} */
const holderName = (holder) =>
  mode() === "one-seat" ? "Seat" : holder ? `Seat ${holder}` : "Bank";

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @type {(kind: string, ...sentences: string[]) => void} */
function say(kind, ...sentences) {
  const className = `notice ${kind}`;
  const notices = sentences.map((each) => Object.assign(element("p", each), { className }));
  part(".verdict").replaceChildren(...notices);
}

/** @returns {Promise<Source>} */
async function openSource() {
  if (mode() !== "drawn") {
    const { video, ...camera } = await openCamera();
    return { ...camera, view: video, aspect: video.videoWidth / video.videoHeight };
  }
  const view = Object.assign(new Image(), { src: config.drawnUrl, alt: "The drawn table" });
  await view.decode().catch(() => Promise.reject(new Error(NO_ANSWER)));
  const frame = async () => (await fetch(config.drawnUrl)).blob();
  return { view, aspect: view.naturalWidth / view.naturalHeight, frame, close() {} };
}

/** @type {(areas: Area[], reads: Read[]) => void} */
function listReads(areas, reads) {
  /** @type {(holder: number, hand: number) => string} */
  const faces = (holder, hand) =>
    reads
      .filter((read) => read.holder === holder && read.hands.includes(hand))
      .map((read) => read.face + (read.sure && read.hands.length === 1 ? "" : "?"))
      .join(" ") || "–";
  const rows = [...new Set(areas.map((area) => area.holder))].map((holder) => {
    const cells = config.hands.map((_, hand) => element("td", faces(holder, hand)));
    return element("tr", element("th", holderName(holder)), ...cells);
  });
  const head = element("tr", element("td"), ...config.hands.map((name) => element("th", name)));
  part("table").replaceChildren(element("thead", head), element("tbody", ...rows));
}

/** @returns {(step: () => Promise<void>) => void} */
function oneAtATime() {
  let queue = Promise.resolve();
  return (step) => {
    queue = queue.then(step).catch((error) => say("bad", error.message));
  };
}

function start() {
  /** @type {Record<string, Area[]>} Each mode keeps its own, so that a look at another loses none. */
  const marked = { [mode()]: JSON.parse(form.areas.value) };
  /** @type {Source | null} */
  let source = null;
  /** Counts changes, so that a late answer is not shown against newer marks. */
  let changes = 0;
  // A slow trial must not hold up the choice of another camera.
  const [atTheCamera, atTheServer] = [oneAtATime(), oneAtATime()];

  const editor = createEditor(part("svg"), {
    scope: () => form.scope.value,
    namesOf: (area) => [holderName(area.holder), config.hands[area.hand]],
    onChange: noteMarks,
  });

  function noteMarks() {
    marked[mode()] = editor.areas();
    form.areas.value = asField(editor.areas());
    changes += 1;
    say("", "Reading…");
    setTimeout(atTheServer, SETTLING_MS, tryMarks.bind(null, changes));
  }

  async function open() {
    changes += 1;
    source?.close();
    source = null;
    editor.show([], 1);
    for (const emptied of [".picture", "table"]) part(emptied).replaceChildren();
    part(".bench").hidden = mode() === "none";
    if (mode() === "none") return;
    say("", "Opening the camera…");
    const opening = mode();
    source = await openSource();
    if (mode() !== opening) return;
    part(".picture").append(source.view);
    editor.show(fitted(startingAreas(), marked[mode()] ?? []), source.aspect);
    noteMarks();
    const cameras = source.id === undefined ? [] : await listCameras();
    form.device.replaceChildren(...cameras.map(({ id, name }) => new Option(name, id)));
    form.device.value = source.id;
    form.device.parentElement.hidden = cameras.length < 2;
  }

  /** @param {number} asked The count of changes when the trial was asked for. */
  async function tryMarks(asked) {
    if (!source || asked !== changes) return;
    const body = new FormData(form);
    // With its author, a form that outlives its sign-in is answered with the sign-in page.
    body.delete("author");
    body.set("picture", await source.frame());
    const answer = await fetch(config.trialUrl, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ error: { message: NO_ANSWER } }));
    if (asked !== changes) return;
    /** @type {{cards?: Read[], warnings: string[], error?: {message: string}}} */
    const { cards = [], warnings, error } = answer;
    editor.showReads(cards);
    listReads(editor.areas(), cards);
    const sure = cards.filter((card) => card.sure && card.hands.length === 1).length;
    const count = `Cards read surely: ${sure} of ${cards.length}.`;
    if (error) say("bad", error.message.replace(/^(.)(.*?)\.?$/, asSentence));
    else if (warnings.length) say("warn", ...warnings, ...(sure ? [count] : []));
    else say("good", `${count} They are large enough.`);
  }

  /** @type {(whole: string, first: string, rest: string) => string} */
  const asSentence = (_, first, rest) => `${first.toUpperCase()}${rest}.`;

  /** The server takes the cards' size and the table's landmarks from the picture at this moment. */
  async function send() {
    try {
      if (source) {
        const files = new DataTransfer();
        files.items.add(new File([await source.frame()], "picture.jpg"));
        form.picture.files = files.files;
      }
      form.submit();
    } catch (error) {
      part(".primary").disabled = false;
      throw error;
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A second picture under the same request id would be refused.
    part(".primary").disabled = true;
    changes += 1;
    atTheServer(send);
  });
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "device") chooseCamera(value);
    if (name === "scope") editor.draw();
    else atTheCamera(open);
  });
  for (const button of form.querySelectorAll("button[data-key]")) {
    button.addEventListener("click", () => editor.press(button.getAttribute("data-key") ?? ""));
  }
  form.read.addEventListener("click", () => atTheCamera(open));
  form.restart.addEventListener("click", () => {
    marked[mode()] = [];
    atTheCamera(open);
  });
  atTheCamera(open);
}

// Without the reader installed, the form can only turn a camera off.
if (part(".bench")) start();
