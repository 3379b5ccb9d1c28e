// @ts-check
// AZERTY has A and Q in each other's places, so a scanner that sends US positions types a queen for
// an ace, and no event says so. Such a key is held until it is clear what sent it. A key on its own
// came from a hand. For a burst of keys the dealer is asked, once, which rank it was.

import { SCANNER_ENDINGS } from "./layouts.js";

/** @import { Burst, Reading } from "../model/state.js" */
/** @import { Stroke } from "./layouts.js" */

/** A scanner leaves 10 to 30 ms between characters. */
const PAUSE_MS = 150;

/**
 * @param {object} _
 * @param {(ms: number, then: () => void) => void} _.after
 * @param {(burst: Burst) => Reading | undefined} _.known
 * @param {(burst: Burst, first: Stroke) => Promise<Reading | null>} _.ask Null drops the keys.
 * @param {(key: string) => void} _.deliver
 */
export function createKeyQueue({ after, known, ask, deliver }) {
  /** @type {Stroke[]} */
  let held = [];
  let isAsking = false;

  /** @param {Burst} burst */
  async function release(burst) {
    /** @type {Reading | null | undefined} */
    let reading = held.length === 1 ? "letter" : known(burst);
    if (!reading) {
      isAsking = true;
      reading = await ask(burst, held[0]);
      isAsking = false;
    }
    const strokes = reading ? held : [];
    held = [];
    for (const { key, byPosition = key } of strokes) {
      deliver(reading === "position" ? byPosition : key);
    }
  }

  return {
    isAsking: () => isAsking,
    isHolding: () => held.length > 0,

    /** @param {Stroke} stroke */
    push(stroke) {
      if (!held.length && !stroke.byPosition) return deliver(stroke.key);
      const strokes = [...held, stroke];
      held = strokes;
      if (isAsking) return;
      if (SCANNER_ENDINGS.includes(stroke.key)) release("ended");
      else after(PAUSE_MS, () => held === strokes && release("open"));
    },
  };
}
