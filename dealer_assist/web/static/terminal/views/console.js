// The controls under the felt. Each does what its key does.

import { command } from "../commands.js";
import { config } from "../config.js";
import { awaitsSettlement, isFrozen, takesCards, unconfirmedFoul } from "../dealing.js";
import { classes, h } from "../dom.js";
import { typedAmount } from "../model/amounts.js";
import { copiesLeft } from "../model/draft.js";
import { isEmpty } from "../model/sheet.js";
import { activeSheet, phase, state } from "../model/state.js";
import { cardName, JOKER, RANKS, rankFace, SUITS } from "../words.js";
import { commandButton, suitSign, tap } from "./parts.js";

const button = (id, label) => commandButton(command(id), label);
const main = (id, label) =>
  commandButton(command(id), isFrozen() ? "Recording…" : label, "primary");

function cardGrid() {
  const { game } = state.correction?.round ?? state.table;
  const left = phase() === "entry" ? copiesLeft() : {};
  // Greying the grid for the instant before a result would only hold the result up.
  const isOff = !takesCards() || (isFrozen() && !state.isOnline);
  const key = (card, kind, ...face) =>
    h(
      "button",
      {
        ...tap("card", card),
        class: kind,
        "aria-label": cardName(card),
        disabled: isOff || left[card] <= 0,
      },
      face,
    );
  const keys = Object.keys(SUITS).map((suit) =>
    RANKS.map((rank) => key(rank + suit, `suit-${suit}`, rankFace(rank), suitSign(suit))),
  );
  return h(
    "div",
    {
      class: classes("card-grid", game.jokers && "with-joker"),
      role: "group",
      "aria-label": "Cards",
    },
    keys,
    game.jokers && key(JOKER, "joker", "JOKER"),
  );
}

function chipRack() {
  const chips = config.chips.map((chip, index) => {
    const value = typedAmount(chip);
    const kind = classes("chip", `colour-${index % 6}`, value.length > 4 && "long");
    return h("button", { ...tap("chip", chip), class: kind, "aria-label": `Add ${value}` }, value);
  });
  return h("div", { class: "chip-rack", role: "group", "aria-label": "Chips" }, chips);
}

function surrenderLabel() {
  const sheet = activeSheet();
  const { holder } = sheet.cursor;
  if (!sheet.surrendered.includes(holder)) return "Surrender";
  return isEmpty(sheet, holder) && !sheet.unseen.includes(holder) ? "No cards" : "Plays on";
}

function confirmLabel() {
  const { surrendered } = state.draft.sheet;
  if (state.draft.isLate) return "Enter what was paid";
  return surrendered.length
    ? `Confirm, seat ${surrendered.join(", ")} surrendering`
    : "Confirm the round";
}

function wayOut() {
  if (awaitsSettlement()) return button("late");
  const foul = command("foul");
  return unconfirmedFoul() ? commandButton(foul, foul.label, "urgent") : button("void", "Void");
}

const keypad = (...buttons) => [cardGrid(), h("div", { class: "actions" }, buttons)];
const editing = () => [button("undo"), button("clear"), button("surrender", surrenderLabel())];
const bar = (...buttons) => h("div", { class: "bar" }, buttons);

function betting() {
  const { bank, turn } = state.table;
  const [players, lock] = [button("player", "Players"), main("go", "Lock the bets")];
  if (bank === "none") {
    return h(
      "div",
      { class: "bar" },
      lock,
      button("shuffle"),
      button("burn", "Burn"),
      players,
      button("repeat"),
    );
  }
  const banker = turn ? button(turn.seat ? "pass" : "bank") : button("new");
  const buttons = [button("clear"), banker, players, button("repeat")];
  return [chipRack(), h("div", { class: "actions" }, buttons, lock)];
}

function result() {
  const { shoe } = state.table;
  const cards = shoe.condemned ? button("deck") : shoe.short && button("shuffle");
  return bar(cards, button("new"), main("repeat", "Same bets"));
}

const CONTROLS = {
  betting,
  dealing: () =>
    keypad(
      [button("void", "Void"), button("burn", "Burn"), button("late"), button("lock")],
      main("go", "Every player has set"),
    ),
  entry: () => keypad(editing(), wayOut(), main("go", confirmLabel())),
  correcting: () =>
    keypad(editing(), button("back", "Cancel"), main("go", "Review the correction")),
  result,
  difference: () => bar(main("back", "Chips moved")),
  replay: () =>
    bar(
      ["older", "newer", "find", "correct", "adjust"].map((id) => button(id)),
      main("back", "Back"),
    ),
};

export const consoleView = (message) =>
  h("footer", {}, message, h("div", { class: "controls" }, CONTROLS[phase()]()));
