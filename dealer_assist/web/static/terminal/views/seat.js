// The frame of a seat or of the bank, and the ways in which cards lie in it.

import { classes, h } from "../dom.js";
import { BANK } from "../words.js";
import { fit } from "./parts.js";

export function seatFrame(holder, { kind, title, detail }, ...content) {
  const name = holder === BANK ? "Bank" : `Seat ${holder}`;
  return h(
    "section",
    {
      class: classes("seat", holder === BANK && "bank", kind),
      "aria-label": name,
      "data-holder": holder,
    },
    h("div", { class: "plate" }, h("h2", {}, holder === BANK ? title : holder), detail),
    content,
  );
}

export const bankTitle = (bankerSeat) => (bankerSeat ? `Bank · seat ${bankerSeat}` : "House");

export const feeNote = (fee) => fee.minor > 0 && h("small", { class: "fee" }, `fee ${fee.text}`);

export const betDetail = ({ amount, fee }) => [
  h("b", { class: classes("bet", fit(amount.text)) }, amount.minor ? amount.text : "Re-deal"),
  feeNote(fee),
];

/** A seat with no cards in the round: the banker's, or one that is out. */
export function idleSeat(state, seat, { banker_seat, cover }, ...content) {
  if (seat !== banker_seat) {
    return seatFrame(
      seat,
      { kind: "idle" },
      h("p", { class: "ring" }, seat in state.table.players ? "No bet" : ""),
    );
  }
  const puck = h("p", { class: "puck" }, "BANK");
  const detail = h("small", {}, `covers ${cover.text}`);
  return seatFrame(seat, { kind: "banker", detail }, content, puck);
}

export function splitInto(layout, items) {
  let start = 0;
  return layout.map((size) => {
    start += size;
    return items.slice(start - size, start);
  });
}

/** `groups` holds each hand's drawn cards, then any that do not play. */
export function handsView(groups, rankedHands) {
  const shape = groups.map((group) => group.length).join("");
  const hands = groups.map((group, index) =>
    h("div", { class: classes("hand", index >= rankedHands && "discards") }, group),
  );
  return h("div", { class: `hands shape-${shape}` }, hands);
}

export const namesView = (names = []) => h("p", { class: "names" }, names.join(" · "));
