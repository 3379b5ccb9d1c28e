// The controls under the felt. Each does what its key does.

import { command } from "../commands.js";
import { config } from "../config.js";
import { classes, h } from "../dom.js";
import { amountText } from "../model/amounts.js";
import { isTypingAmount } from "../model/betting.js";
import {
  activeSheet,
  isRecording,
  maySettleByHand,
  suggestion,
  takesCards,
} from "../model/dealing.js";
import { copiesLeft } from "../model/draft.js";
import { unconfirmedFoul } from "../model/inspection.js";
import { isMispaid, shownRound } from "../model/recall.js";
import { isEmpty } from "../model/sheet.js";
import { phase } from "../model/state.js";
import { cardName, JOKER, RANKS, rankFace, SUITS } from "../words.js";
import { cutOutView, suggestionView } from "./camera.js";
import { messageView } from "./message.js";
import { commandButton, suitSign, tap } from "./parts.js";

function cardGrid(state) {
  const { game } = state.correction?.round ?? state.table;
  const left = phase(state) === "entry" ? copiesLeft(state) : {};
  // Greying the grid for the instant before a result would only hold the result up.
  const isOff = !takesCards(state) || (isRecording(state) && !state.isOnline);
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
    const value = amountText(config, chip);
    const kind = classes("chip", `colour-${index % 6}`, value.length > 4 && "long");
    return h("button", { ...tap("chip", chip), class: kind, "aria-label": `Add ${value}` }, value);
  });
  return h("div", { class: "chip-rack", role: "group", "aria-label": "Chips" }, chips);
}

function surrenderLabel(state) {
  const sheet = activeSheet(state);
  const { holder } = sheet.cursor;
  if (!sheet.surrendered.includes(holder)) return "Surrender";
  return isEmpty(sheet, holder) && !sheet.unseen.includes(holder) ? "No cards" : "Plays on";
}

function confirmLabel(state) {
  const { surrendered } = state.draft.sheet;
  if (state.draft.isLate) return "Enter what was paid";
  return surrendered.length
    ? `Confirm, seat ${surrendered.join(", ")} surrendering`
    : "Confirm the round";
}

const bar = (...buttons) => h("div", { class: "bar" }, buttons);

function controls(state) {
  const { game, turn, shoe } = state.table;
  const button = (id, label, kind) => commandButton(state, command(id), label, kind);
  const main = (id, label) => button(id, isRecording(state) ? "Recording…" : label, "primary");
  const keypad = (kind, ...buttons) => [
    cardGrid(state),
    h("div", { class: `actions ${kind}` }, buttons),
  ];
  const editing = (...others) =>
    keypad(
      "editing",
      [button("undo"), button("clear"), button("surrender", surrenderLabel(state))],
      ["insert", "remove", "swap", "swap-hands"].map((id) => button(id)),
      others,
    );
  const mispay = () => isMispaid(shownRound(state)) && button("mispay", "Mispay", "urgent");

  function wayOut() {
    if (maySettleByHand(state)) return button("late");
    return unconfirmedFoul(state)
      ? button("foul", command("foul").label, "urgent")
      : button("void", "Void");
  }

  function acceptOrConfirm() {
    const proposal = suggestion(state);
    if (!proposal) return main("go", confirmLabel(state));
    const label = ["Accept ", cutOutView(proposal), suggestionView(proposal.card)];
    return button("accept", label, "primary accept");
  }

  function betting() {
    const players = button("player", "Players");
    const go = { ...command("go"), cap: isTypingAmount(state) ? "Enter, Space" : null };
    const lock = commandButton(
      state,
      go,
      isRecording(state) ? "Recording…" : "Lock the bets",
      "primary",
    );
    if (game.has_fixed_stake) {
      const shuffle = game.keeps_shoe && button("shuffle");
      return bar(lock, shuffle, button("burn", "Burn"), players, button("repeat"));
    }
    const banker = turn ? button(turn.seat ? "pass" : "bank") : button("new");
    const buttons = [button("clear"), banker, players, button("repeat")];
    return [chipRack(), h("div", { class: "actions" }, buttons, lock)];
  }

  const byPhase = {
    betting,
    // Nothing lies where Lock the bets was, so a double tap on that does nothing.
    dealing: () =>
      keypad(
        "dealing",
        h("p", {}, "Bets are locked"),
        [button("amend"), button("burn", "Burn"), button("void", "Void")],
        button("all-set", "Every player has set", "primary"),
      ),
    entry: () => editing(button("amend"), wayOut(), acceptOrConfirm()),
    correcting: () => editing(button("cancel"), main("go", "Review the correction")),
    result() {
      const cards = shoe.condemned ? button("deck") : shoe.short && button("shuffle");
      return bar(
        mispay() || (state.result.round.outcome && button("correct")),
        cards,
        button("new"),
        main("repeat", "Same bets"),
      );
    },
    difference: () => bar(main("back", "Chips moved")),
    replay: () =>
      bar(
        ["older", "newer", "find", "correct", "adjust"].map((id) => button(id)),
        mispay(),
        main("back", "Back"),
      ),
  };
  return byPhase[phase(state)]();
}

export const consoleView = (state) =>
  h("footer", {}, messageView(state), h("div", { class: "controls" }, controls(state)));
