// @ts-check
// Listens for keys, scans and taps, and locks a terminal that gets none.

import { store, sync } from "../app.js";
import { config } from "../config.js";
import { lockTerminal } from "../dialogs/access.js";
import { onKeyDown, onKeyUp } from "./keyboard.js";
import { replayTypedAhead } from "./table_keys.js";
import { onClick } from "./taps.js";

let idleTimer = 0;

export function listen() {
  document.addEventListener("keydown", noteActivity);
  document.addEventListener("pointerdown", noteActivity);
  document.addEventListener("keydown", onKeyDown);
  document.addEventListener("keyup", onKeyUp);
  document.addEventListener("click", onClick);
  store.subscribe(replayTypedAhead);
  noteActivity();
}

function noteActivity() {
  store.useThisTab();
  sync.noteInput();
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => store.isTabInUse() && lockTerminal(), config.idleSeconds * 1000);
}
