// A row for each seat, on which the dealer says which way chips went and how many.

import { config } from "../config.js";
import { h } from "../dom.js";
import { amountText } from "../model/amounts.js";
import { AMOUNT, amountIn, choice } from "./dialog.js";

/** `labels` names the actions on offer; `moves` fills in those that are known. */
export const moveFields = (seats, labels, moves) =>
  seats.map((seat) =>
    h(
      "div",
      { class: "seat-row", role: "radiogroup", "aria-label": `Seat ${seat}` },
      h("b", {}, `Seat ${seat}`),
      Object.entries(labels).map(([action, label]) =>
        choice("radio", `action-${seat}`, action, label, moves[seat]?.action === action),
      ),
      h("input", {
        name: `amount-${seat}`,
        "aria-label": `Amount for seat ${seat}`,
        placeholder: config.symbol,
        ...AMOUNT,
        value: moves[seat]?.amount && amountText(config, moves[seat].amount.minor),
      }),
    ),
  );

/**
 * Each seat's signed amount and the same in words, or else a complaint.
 * @returns {{moves?: Record<string, string>, lines: string[], complaint?: string}}
 */
export function movesIn(fields, seats, labels) {
  const [moves, lines] = [{}, []];
  for (const seat of seats) {
    const [action, amount] = [fields.get(`action-${seat}`), amountIn(fields, `amount-${seat}`)];
    if (!action) return { lines, complaint: `Seat ${seat}: choose which way the chips went` };
    // A typed sign could contradict the choice.
    if (/[-−+]/.test(amount))
      return { lines, complaint: `Seat ${seat}: give the amount without a sign` };
    moves[seat] = { PAY: amount, TAKE: `-${amount}`, PUSH: "0" }[action];
    lines.push(`Seat ${seat}: ${labels[action].toLowerCase()} ${action === "PUSH" ? "" : amount}`);
  }
  return { moves, lines };
}
