// @ts-check
// Sends pictures of a deck, from the camera or from files, and opens the first to be confirmed.

import { chooseCamera, listCameras, openCamera } from "./camera.js";

// The page is left to confirm each picture, and should come back with its camera on.
const CAMERA_WAS_ON = "dealer-assist-teaching-camera";
const NO_ANSWER = "The server did not take it. Reload the page, then try again.";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const { url = "", csrf = "", mostBytes } = byId("adding").dataset;
const files = /** @type {HTMLInputElement} */ (byId("files"));
const cameras = /** @type {HTMLSelectElement} */ (byId("cameras"));
/** @type {import("./camera.js").Camera | undefined} */
let camera;

/** @param {string} text */
function showProblem(text) {
  const notice = document.createElement("p");
  byId("problems").append(Object.assign(notice, { className: "notice bad", textContent: text }));
}

/** @param {() => Promise<void>} work The buttons are off until it ends. */
async function whileBusy(work) {
  const buttons = byId("adding").querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  byId("problems").replaceChildren();
  try {
    await work();
  } catch (error) {
    showCamera(undefined);
    showProblem(/** @type {Error} */ (error).message);
  }
  byId("progress").textContent = "";
  for (const button of buttons) button.disabled = false;
}

/** @param {typeof camera} opened */
function showCamera(opened) {
  camera?.close();
  camera = opened;
  byId("live").replaceChildren(...(opened ? [opened.video] : []));
  byId("open-camera").hidden = Boolean(opened);
  byId("take").hidden = !opened;
  cameras.hidden = true;
}

async function startCamera() {
  showCamera(undefined);
  const opened = await openCamera();
  showCamera(opened);
  const all = await listCameras();
  cameras.replaceChildren(...all.map(({ id, name }) => new Option(name, id)));
  cameras.value = opened.id;
  cameras.hidden = all.length < 2;
}

/**
 * @param {File} picture
 * @returns {Promise<{page?: string, problem?: string}>}
 */
async function send(picture) {
  if (picture.size > Number(mostBytes)) {
    return { problem: `The file is over ${Number(mostBytes) / 1e6} MB. Save it smaller.` };
  }
  const body = new FormData();
  body.set("csrf_token", csrf);
  body.set("picture", picture);
  try {
    return await (await fetch(url, { method: "POST", body })).json();
  } catch {
    return { problem: NO_ANSWER };
  }
}

/** @param {File[]} pictures */
async function add(pictures) {
  const pages = [];
  for (const [place, picture] of pictures.entries()) {
    byId("progress").textContent = `Reading picture ${place + 1} of ${pictures.length}…`;
    const { page, problem } = await send(picture);
    if (page) pages.push(page);
    else showProblem(`${picture.name}: ${problem}`);
  }
  if (!pages.length) return;
  if (camera) sessionStorage.setItem(CAMERA_WAS_ON, "yes");
  if (pages.length === pictures.length) return location.assign(pages[0]);
  const link = Object.assign(document.createElement("a"), { href: pages[0] });
  link.textContent = `Confirm what was added (${pages.length} of ${pictures.length})`;
  byId("problems").appendChild(document.createElement("p")).append(link);
}

async function takePicture() {
  if (!camera) return;
  const name = `Camera at ${new Date().toTimeString().slice(0, 8)}`;
  await add([new File([await camera.frame()], name)]);
}

byId("open-camera").addEventListener("click", () => whileBusy(startCamera));
byId("take").addEventListener("click", () => whileBusy(takePicture));
byId("choose").addEventListener("click", () => files.click());
files.addEventListener("change", async () => {
  await whileBusy(() => add([...(files.files ?? [])]));
  // Otherwise choosing the same file again would be no change.
  files.value = "";
});
cameras.addEventListener("change", () => {
  chooseCamera(cameras.value);
  whileBusy(startCamera);
});

for (const form of document.querySelectorAll("form")) {
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (form.dataset.ask && !confirm(form.dataset.ask)) event.preventDefault();
    const button = form.querySelector("button");
    if (button?.dataset.busy) {
      Object.assign(button, { disabled: true, textContent: button.dataset.busy });
    }
  });
}

if (sessionStorage.getItem(CAMERA_WAS_ON)) {
  sessionStorage.removeItem(CAMERA_WAS_ON);
  whileBusy(startCamera);
}
