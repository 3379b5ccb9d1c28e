// @ts-check
// Learns how this terminal's scanner sends A and Q.

import { store } from "../app.js";
import { alarm, learnReading, warn } from "../model/state.js";
import { openDialog, paragraph } from "./dialog.js";

/** @import { Stroke } from "../input/layouts.js" */
/** @import { Burst, Reading } from "../model/state.js" */

/** @type {(burst: Burst, first: Stroke) => Promise<Reading | null>} */
export function askRank(burst, first) {
  store.apply(alarm);
  return new Promise((resolve) => {
    /** @type {Reading | null} */
    let reading = null;
    openDialog({
      title: "Ace or queen?",
      body: [
        paragraph("On this keyboard, a scanner can send one for the other. Which was that card?"),
        paragraph("The terminal remembers the answer. Cards entered since are kept."),
      ],
      buttons: { a: "An ace", q: "A queen" },
      kind: "even",
      submit(_, rank) {
        reading = rank === first.key ? "letter" : "position";
      },
    }).addEventListener("close", () => {
      if (reading) store.apply(learnReading, burst, reading);
      else store.apply(warn, "That card was not entered, nor any after it.");
      store.publish();
      resolve(reading);
    });
  });
}
