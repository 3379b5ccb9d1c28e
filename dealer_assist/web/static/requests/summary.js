// @ts-check
// What a request shows its signer, in the office and at the terminal alike.

import { classes, h } from "../terminal/dom.js";
import { sentence } from "../terminal/words.js";

/**
 * @typedef {{holder: string, amount: string, hands: string[][]}} Holding
 * @typedef {{rows: [string, string][], total: string}} Counted
 *
 * @typedef {object} Request
 * @property {string} id
 * @property {string} seen
 * @property {"approval" | "signature" | "call"} kind
 * @property {string} asker
 * @property {string} asked_at
 * @property {"waiting" | "signed" | "refused" | "lapsed"} status
 * @property {string[]} signed_by
 * @property {string[]} waits_for
 * @property {{title: string, place: string, lines: string[], holdings: Holding[],
 *   counts: Counted[]}} summary
 *
 * @typedef {{to_answer: Request[], asked: Request[], has_pin: boolean}} Inbox
 */

/** Enter presses the first button, which someone who has typed a refusal does not mean. */
export const MEANT_TO_REFUSE = "You gave a reason to refuse. Choose Refuse, or clear the reason.";

/** @param {Request} request */
export function summaryView({ summary, asker, asked_at }) {
  const origin = [summary.place, asker, asked_at].filter(Boolean).join(" · ");
  return h(
    "div",
    { class: "request-summary" },
    h("p", { class: "origin" }, origin),
    summary.lines.length > 0 &&
      h(
        "ul",
        {},
        summary.lines.map((line) => h("li", {}, sentence(line))),
      ),
    summary.holdings.length > 0 && h("dl", {}, summary.holdings.map(holdingView)),
    summary.counts.map(countView),
  );
}

/** @param {Holding} holding */
function holdingView({ holder, amount, hands }) {
  const face = (/** @type {string} */ text) =>
    h("b", { class: classes(/[♥♦]/.test(text) && "red") }, text);
  const cards = hands.map((hand) => h("span", {}, hand.map(face)));
  return h(
    "div",
    {},
    h("dt", {}, holder, h("small", {}, amount)),
    h("dd", {}, cards.length ? cards : "No cards"),
  );
}

/** @param {Counted} count */
function countView({ rows, total }) {
  const row = (/** @type {string[]} */ [name, worth]) =>
    h("tr", {}, h("th", {}, name), h("td", {}, worth));
  return h("table", {}, h("tbody", {}, rows.map(row)), h("tfoot", {}, row(["Total", total])));
}
