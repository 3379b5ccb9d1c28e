// The camera on the screen: its live view, its state, and the cut-outs of cards.

import { classes, h } from "../dom.js";
import { cutOutName, doubtAt } from "../model/proposals.js";
import { holdersToRead } from "../model/reads.js";
import { phase } from "../model/state.js";
import { CUT_OUT_PIXELS, DRAWN_TABLE } from "../pictures.js";
import { cardName, holderName, JOKER, rankFace } from "../words.js";
import { suitSign, tap } from "./parts.js";

/** Why the camera reads nothing, if it cannot. */
export const cameraFault = ({ table, camera }) =>
  table.camera && (table.camera.problem || camera.reason);

/** Whether the dealer can leave the cursor's hand to the camera. */
export const isReadingAtCursor = (state) =>
  state.camera.status === "ready" && holdersToRead(state).includes(state.draft.sheet.cursor.holder);

function stateInWords(state) {
  const { table, camera } = state;
  if (table.camera.problem) return "Cannot read";
  if (camera.status !== "ready")
    return { off: "Starting", moved: "Moved", failed: "Failed" }[camera.status];
  return holdersToRead(state).length ? "Reading" : "Ready";
}

export const cameraFact = (state) =>
  state.table.camera &&
  h(
    "div",
    { class: classes("fact camera-state", cameraFault(state) && "alert") },
    h("small", {}, "Camera"),
    h("b", {}, stateInWords(state)),
  );

function caption(state) {
  const [holder] = holdersToRead(state);
  const { mode } = state.table.camera;
  if (mode === "one-seat" && holder !== undefined) return `Point at ${holderName(holder)}`;
  return mode === "drawn" ? "Drawn cards" : "Live";
}

/** The doubted card at the cursor. A dealer who aims the camera needs the whole live view. */
function closeUp({ table, draft }) {
  const doubt = table.camera.mode !== "one-seat" && doubtAt(draft, draft.sheet.cursor);
  return doubt && cutOutView(doubt);
}

/** A card counts for the hand whose area it lies in, so a dealer who aims must see the areas. */
function areaView({ name, corners }) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const middle = (Math.min(...xs) + Math.max(...xs)) / 2;
  const outline = h("polygon", { points: corners.join(" ") });
  return [
    h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, outline),
    h("text", { x: `${100 * middle}%`, y: `${100 * Math.min(...ys)}%`, dy: "1em" }, name),
  ];
}

/** It is not shown before every player has set. */
export function liveView(state) {
  const { table, camera, draft } = state;
  if (!table.camera || phase(state) !== "entry" || draft.isLate) return null;
  const fault = cameraFault(state);
  const picture = table.camera.picture_url
    ? h("canvas", { "data-picture": DRAWN_TABLE, width: 1600, height: 900 })
    : h("video", { autoplay: true, playsinline: true });
  return h(
    "div",
    { class: classes("live", camera.isEnlarged && "enlarged", fault && "faulty") },
    h(
      "button",
      { ...tap("command", "live-view"), "aria-label": "The camera's picture: larger or smaller" },
      picture,
      h("svg", { class: "areas", "aria-hidden": "true" }, table.camera.areas.map(areaView)),
      h("small", {}, fault ? stateInWords(state) : caption(state)),
      closeUp(state),
    ),
  );
}

export const cutOutView = (proposal) =>
  h("canvas", {
    class: "cut-out",
    "data-picture": cutOutName(proposal),
    width: CUT_OUT_PIXELS,
    height: CUT_OUT_PIXELS,
  });

export const suggestionView = (card) =>
  h(
    "span",
    { class: classes("suggestion", card && `suit-${card[1]}`), "data-suggestion": card ?? false },
    card && card !== JOKER ? [rankFace(card[0]), suitSign(card[1])] : card && "JK",
    "?",
  );

export const doubtInWords = ({ card, doubt }) =>
  card ? `${doubt}, perhaps the ${cardName(card)}` : doubt;
