// @ts-check
// The frames' source in a browser, and the pictures that the views leave room for. They are held in
// memory for one round, and never stored.

import { base64Of, openCamera } from "../camera.js";
import { cutOutName } from "./model/proposals.js";

/** @import { Camera } from "../camera.js" */
/** @import { Proposal } from "./model/api_types.js" */

/** The name of a demo's drawn table among the pictures. */
export const DRAWN_TABLE = "table";

export const CUT_OUT_PIXELS = 256;
const DRAWN_TABLE_PIXELS = 1600;
const NO_DRAWING = "The drawn table could not be fetched.";

/** @type {Map<string, ImageBitmap>} */
const pictures = new Map();
/** @type {WeakMap<Element, unknown>} */
const painted = new WeakMap();
/** @type {Camera | null} */
let camera = null;
/** @type {string | null} */
let pictureUrl = null;

const stream = () => /** @type {MediaStream | null} */ (camera?.video.srcObject ?? null);

/** @type {import("./link/frames.js").Source} */
export const source = {
  async open({ picture_url }) {
    pictureUrl = picture_url;
    if (pictureUrl || !stream()?.active) source.close();
    if (!pictureUrl) camera ??= await openCamera();
    // After a reload no frame may be due, and the dealer still checks the cards against the table.
    const isShown = document.querySelector(`[data-picture=${DRAWN_TABLE}]`);
    if (isShown && !pictures.has(DRAWN_TABLE)) await fetchDrawnTable();
  },

  async take() {
    const frame = await (camera ? camera.frame() : fetchDrawnTable());
    return { picture: await base64Of(frame), cutOut: (proposals) => cutOut(frame, proposals) };
  },

  forget: () => pictures.clear(),

  close() {
    camera?.close();
    camera = null;
  },
};

async function fetchDrawnTable() {
  try {
    const options = {
      cache: /** @type {const} */ ("no-cache"),
      signal: AbortSignal.timeout(30_000),
    };
    const frame = await (await fetch(pictureUrl ?? "", options)).blob();
    const size = { resizeWidth: DRAWN_TABLE_PIXELS, resizeQuality: /** @type {const} */ ("high") };
    const drawing = await createImageBitmap(frame, size);
    pictures.get(DRAWN_TABLE)?.close();
    pictures.set(DRAWN_TABLE, drawing);
    paintPictures();
    return frame;
  } catch (error) {
    throw new Error(NO_DRAWING, { cause: error });
  }
}

/**
 * A card may have been picked up by the next frame, so each is cut from the first that brings it.
 * @type {(frame: Blob, proposals: Proposal[]) => Promise<void>}
 */
async function cutOut(frame, proposals) {
  const fresh = proposals.filter((each) => each.size && !pictures.has(cutOutName(each)));
  if (!fresh.length) return;
  const whole = await createImageBitmap(frame);
  for (const proposal of fresh) {
    const canvas = new OffscreenCanvas(CUT_OUT_PIXELS, CUT_OUT_PIXELS);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const scale = CUT_OUT_PIXELS / (proposal.size * whole.width);
    pen.imageSmoothingQuality = "high";
    pen.translate(CUT_OUT_PIXELS / 2, CUT_OUT_PIXELS / 2);
    pen.rotate(proposal.turn);
    pen.scale(scale, scale);
    pen.drawImage(whole, -proposal.x * whole.width, -proposal.y * whole.height);
    // As a bitmap it holds its own pixels, and not the whole frame that it was drawn from.
    pictures.set(cutOutName(proposal), canvas.transferToImageBitmap());
  }
  whole.close();
  paintPictures();
}

/** Fills the views' canvases and live view. Called after each drawing of the page. */
export function paintPictures() {
  for (const video of document.querySelectorAll("video")) {
    if (video.srcObject !== stream()) Object.assign(video, { muted: true, srcObject: stream() });
    // The areas are drawn over the picture, whose shape changes when a tablet is turned.
    video.onresize = () =>
      document.body.style.setProperty("--camera-aspect", `${video.videoWidth / video.videoHeight}`);
  }
  for (const canvas of document.querySelectorAll("canvas")) {
    const picture = pictures.get(canvas.dataset.picture ?? "");
    if (painted.get(canvas) === picture) continue;
    painted.set(canvas, picture);
    const pen = canvas.getContext("2d");
    pen?.clearRect(0, 0, canvas.width, canvas.height);
    if (picture) pen?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  }
}
