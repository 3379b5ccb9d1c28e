// @ts-check
// What each tap or click does.

import { store, sync } from "../app.js";
import { command } from "../commands.js";
import { addChip, chooseSeat } from "../model/betting.js";
import { editSheet, enterCard, isRecording } from "../model/dealing.js";
import { choosePlace } from "../model/rearranging.js";
import { clearNotice } from "../model/state.js";
import { noteTap } from "./table_keys.js";

/** @type {Record<string, (value: string) => void>} */
const TAPS = {
  command: (id) => command(id).when(store.state) && command(id).run(store.state),
  card: (card) => store.apply(enterCard, card),
  chip: (chip) => store.apply(addChip, Number(chip)),
  seat: (seat) => store.apply(chooseSeat, Number(seat)),
  place(place) {
    const [holder, position] = place.split(":").map(Number);
    store.apply(editSheet, choosePlace, { holder, position });
  },
};

const REARRANGING = ["insert", "remove", "swap", "swap-hands"];

let last = { tap: "", value: "" };

/** @param {MouseEvent} event */
export function onClick({ target, detail }) {
  const button = target instanceof Element ? target.closest("button") : null;
  const { tap = "", value = "" } = button?.dataset ?? {};
  const isBounce = detail > 1 && isOnceOnly(tap, value);
  last = { tap, value };
  noteTap();
  if (isBounce || !tap || (isRecording(store.state) && tap !== "command")) return;
  button?.closest("dialog")?.close();
  store.apply(clearNotice);
  TAPS[tap](value);
  sync.flush();
}

/**
 * Whether to ignore this as the second half of a double tap.
 * @type {(tap: string, value: string) => boolean}
 */
function isOnceOnly(tap, value) {
  if (tap === "card") return last.tap !== "card" || last.value === value;
  // The next suggestion, or Confirm, takes the place of Accept.
  if (last.value === "accept") return true;
  if (value === last.value) return value === "call" || REARRANGING.includes(value);
  return [value, last.value].includes("all-set");
}
