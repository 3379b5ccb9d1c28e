// @ts-check
// Retyping what a late entry paid. The difference is an adjustment whose chips have moved already.

import { amountText, parseAmount } from "./amounts.js";

/** @import { MoneyFormat } from "./amounts.js" */
/** @import { EndedRound } from "./api_types.js" */

/**
 * @param {MoneyFormat} format
 * @param {EndedRound} round
 * @param {Readonly<Record<string, string>>} typed Each seat's amount, signed if the seat lost it.
 * @returns {{moved: Record<string, string>, lines: string[], complaint?: string}}
 */
export function planRetyping(format, { late, wagers }, typed) {
  /** @param {number} net */
  const signed = (net) => (net < 0 ? "-" : "") + amountText(format, Math.abs(net));
  /** @param {number} net */
  const inWords = (net) =>
    net ? `${net > 0 ? "was paid" : "lost"} ${amountText(format, Math.abs(net))}` : "pushed";
  /** @type {Record<string, string>} */
  const moved = {};
  const lines = [];
  let total = 0;
  for (const [seat, text] of Object.entries(typed)) {
    const digits = text.replace(/^-/, "");
    const [amount, recorded] = [digits ? parseAmount(format, digits) : null, late?.paid[+seat]];
    if (amount === null) return { moved, lines, complaint: `Seat ${seat}: that is not an amount` };
    const now = digits === text ? amount : -amount;
    const was = (recorded?.amount.minor ?? 0) * (recorded?.action === "TAKE" ? -1 : 1);
    if (now === was) continue;
    moved[seat] = signed(now - was);
    lines.push(`Seat ${seat} ${inWords(now)} (typed: ${inWords(was)})`);
    total += now - was;
  }
  // A player who banks paid these chips, and the tray did not.
  if (wagers.banker_seat && total) moved[wagers.banker_seat] = signed(-total);
  return lines.length ? { moved, lines } : { moved, lines, complaint: "Nothing has been changed" };
}
