// @ts-check
// The points card, by which the dealer sets the house's cards while the server is away.

import { config } from "../config.js";
import { h } from "../dom.js";
import { openDialog } from "./dialog.js";

/** @type {(column: {title: string, rows: [string, number][]}) => unknown} */
const columnView = ({ title, rows }) =>
  h(
    "table",
    {},
    h("caption", {}, title),
    rows.map(([hand, points]) => h("tr", {}, h("th", { scope: "row" }, hand), h("td", {}, points))),
  );

export function pointsCardView() {
  const { steps, columns, ranking, example } = config.card;
  const items = steps.map((/** @type {string} */ step) => h("li", {}, step));
  return [
    h("ol", {}, items),
    h("div", { class: "bands" }, columns.map(columnView)),
    h("p", { class: "hint" }, `${ranking} ${example}`),
  ];
}

export function showPointsCard() {
  const title = `House way card: ${config.card.title}`;
  openDialog({ title, kind: "overlay wide points-card", body: pointsCardView() });
}
