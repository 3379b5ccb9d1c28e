// @ts-check
// The browser's key events, read and sent on to the table or to a dialog's field.

import { clock, store, sync } from "../app.js";
import { COMMANDS, command } from "../commands.js";
import { config } from "../config.js";
import { askRank } from "../dialogs/ace_or_queen.js";
import { takesCards } from "../model/dealing.js";
import { createKeyQueue } from "./crossed_keys.js";
import { readKey, SCANNER_ENDINGS } from "./layouts.js";
import { press, STEPS } from "./table_keys.js";

/** @import { Stroke } from "./layouts.js" */

const BOUNCE_MS = 400;

const queue = createKeyQueue({
  after: clock.after,
  known: (burst) => store.state.readings[burst],
  ask: askRank,
  deliver,
});
let keyBefore = "";
let lastOnceOnly = { key: "", time: 0 };

/** @param {KeyboardEvent} event */
export function onKeyDown(event) {
  const stroke = readKey(event, config, keyBefore);
  if (!stroke) return;
  keyBefore = event.key;
  const { key } = stroke;
  const dialogs = [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
  const isOverlay = dialogs.every((dialog) => dialog.classList.contains("overlay"));
  if (dialogs.length && (!isOverlay || key.length > 1 || key === " ")) {
    return inDialog(event, stroke);
  }
  for (const dialog of dialogs) dialog.close();
  const isOurs = key.length === 1 || key in STEPS || COMMANDS.some((each) => each.key === key);
  if (!(isOurs || SCANNER_ENDINGS.includes(key)) || !store.state.table) return;
  event.preventDefault();
  if (event.repeat && !(key in STEPS)) return;
  if (["foul", "accept"].map(command).some((it) => it.key === key && it.when(store.state))) {
    // A doubled key would confirm the next seat's foul, or the next suggestion, unseen.
    if (key === lastOnceOnly.key && event.timeStamp - lastOnceOnly.time < BOUNCE_MS) return;
    lastOnceOnly = { key, time: event.timeStamp };
  }
  queue.push(takesCards(store.state) || store.state.pending ? stroke : { key });
}

/**
 * Firefox clicks a focused button as Space comes up, even if its going down was cancelled.
 * @param {KeyboardEvent} event
 */
export function onKeyUp(event) {
  if (event.key === " " && !document.activeElement?.closest("dialog")) event.preventDefault();
}

/** @type {(event: KeyboardEvent, stroke: Stroke) => void} */
function inDialog(event, stroke) {
  const { key } = stroke;
  // Enter presses no button anywhere, since a scanner sends it after every card.
  if (key === "Enter" && event.target instanceof HTMLButtonElement) event.preventDefault();
  if (!isForQueue(key)) return;
  event.preventDefault();
  queue.push(stroke);
}

/**
 * Names, notes and passwords are left to the layout.
 * @param {string} key
 */
function isForQueue(key) {
  if (queue.isAsking()) return key.length === 1 && key !== " ";
  const takes = focusedField()?.dataset.takes;
  if (takes === "number") return /^[\d.,']$/.test(key);
  return (
    takes === "card" && (key.length === 1 || (queue.isHolding() && SCANNER_ENDINGS.includes(key)))
  );
}

function focusedField() {
  const field = document.activeElement;
  return field instanceof HTMLInputElement && field.dataset.takes ? field : null;
}

/** @param {string} key */
function deliver(key) {
  const field = focusedField();
  if (key === "Enter") field?.form?.requestSubmit();
  if (field && key.length === 1) {
    field.setRangeText(key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  }
  if (document.querySelector("dialog[open]")) return;
  press(key);
  sync.flush();
}
