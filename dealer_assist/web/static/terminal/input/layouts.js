// @ts-check
// What a key means, whatever the keyboard's layout and whether a hand or a scanner pressed it.
// `event.key` is what the layout makes of the key, and `event.code` is where it lies on a US one.

/** @import { MoneyFormat } from "../model/amounts.js" */

/**
 * @typedef {Pick<KeyboardEvent,
 *   "key" | "code" | "ctrlKey" | "altKey" | "metaKey" | "getModifierState">} KeyEvent
 *
 * @typedef {Readonly<{key: string, byPosition?: string}>} Stroke `key` is a character in lower
 *   case, or a name such as "Enter". `byPosition` is the other rank that a scanner may have meant.
 */

export const SCANNER_ENDINGS = ["Enter", "Tab"];

const NOT_KEYS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "NumLock", "Dead"];
/** Shift and 7 gives these on German, Swedish and Russian keyboards, and they are needed. */
const TOP_ROW_SIGNS = ["/", "?"];
/** @type {Record<string, string>} */
const US_SIGNS = { Comma: ",", Period: ".", Quote: "'" };
/** @type {Record<string, string>} */
const AZERTY_RANKS = { KeyA: "q", KeyQ: "a" };

/**
 * Null for a modifier, or for a shortcut that belongs to the browser.
 * @param {KeyEvent} event
 * @param {MoneyFormat} format
 * @param {string} [before] The `event.key` of the stroke before.
 * @returns {Stroke | null}
 */
export function readKey(event, format, before = "") {
  const { code = "" } = event;
  // A browser that fills a field in sends an event with no key.
  if (!event.key || NOT_KEYS.includes(event.key) || event.metaKey) return null;
  const key = plain(event.key);
  // Windows reports AltGr as Ctrl and Alt. A Mac types a no-break space with Alt.
  const isThirdLevel = event.getModifierState("AltGraph") || (key === " " && event.key !== " ");
  if (isThirdLevel) return { key };
  if (event.ctrlKey || event.altKey) return null;

  const [, pad, digit] = code.match(/^(Numpad|Digit)(\d)$/) ?? [];
  // With Num Lock off, a number would otherwise come as arrows.
  if (pad === "Numpad") return { key: digit };
  // AZERTY has its apostrophe under the 4. Whoever shifted for the last digit means the apostrophe.
  const isMark = key === "'" && /^\d$/.test(before);
  if (digit && !/^\d$/.test(key) && !isMark && !TOP_ROW_SIGNS.includes(key)) return { key: digit };
  // With three decimals or none, this key could be meant as a group mark.
  if (code === "NumpadDecimal" && format.digits === 2) return { key: format.point };

  const letter = code.match(/^Key([A-Z])$/)?.[1].toLowerCase();
  // A keyboard for another script has the Latin letters printed where a US one does.
  if (/^(?!\p{Script=Latin})\p{L}$/u.test(key)) return { key: letter ?? US_SIGNS[code] ?? key };
  return AZERTY_RANKS[code] === key ? { key, byPosition: letter } : { key };
}

/**
 * No-break spaces, curly apostrophes and wide digits become their plain twins.
 * @param {string} key
 */
const plain = (key) =>
  key.length === 1 ? key.normalize("NFKC").toLowerCase().replace("’", "'")[0] : key;
