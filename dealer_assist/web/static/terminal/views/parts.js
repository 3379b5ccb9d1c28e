// Small pieces that several views use.

import { h } from "../dom.js";
import { cardName } from "../words.js";

const KEY_CAPS = {
  " ": "Space",
  Backspace: "⌫",
  Delete: "Del",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
};

export const keyCap = ({ key, cap }) =>
  (cap ?? key) && h("kbd", {}, cap ?? KEY_CAPS[key] ?? key.toUpperCase());

export const tap = (kind, value) => ({ type: "button", "data-tap": kind, "data-value": value });

export const commandButton = (state, command, label = command.label, kind = null) =>
  h(
    "button",
    { ...tap("command", command.id), class: kind, disabled: !command.when(state) },
    h("span", {}, label),
    keyCap(command),
  );

export const cardFace = (card) =>
  h(
    "svg",
    {
      class: "face",
      viewBox: "0 0 60 84",
      role: "img",
      "aria-label": cardName(card),
      "data-card": card,
    },
    h("use", { href: `#card-${card}` }),
  );

export const suitSign = (suit) =>
  h(
    "svg",
    { class: "pip", viewBox: "-10 -10 20 20", "aria-hidden": "true" },
    h("use", { href: `#suit-${suit}` }),
  );

/** A class by which long amounts get smaller type, so that none is ever cut off. */
export const fit = (text) =>
  text.length > 13 ? "longest" : text.length > 9 ? "longer" : text.length > 7 ? "long" : null;
