// The menu and the list of keys. Both are drawn from the commands, so neither can go out of date.

import { config } from "../config.js";
import { h } from "../dom.js";
import { commandButton, keyCap } from "../views/parts.js";
import { openDialog } from "./dialog.js";

/** A letter can have a job in each topic. A row is a key and its words, or a command's id. */
const TOPICS = {
  Bets: [
    ["0–9", "A bet. In Bragge, a seat goes in or out"],
    ["Enter", "End a bet, and go to the next seat"],
    ...["repeat", "new", "bank", "pass", "go", "amend"],
  ],
  Cards: [
    "all-set",
    ["A S", "A card: its rank (T or 10 for ten), then its suit"],
    ["J K", "A joker"],
    ["← →", "Another card"],
    ["↑ ↓", "Another seat"],
    ...["accept", "foul", "surrender"],
  ],
  Mistakes: [
    "undo",
    "clear",
    "insert",
    "remove",
    "swap",
    "swap-hands",
    "back",
    "correct",
    "mispay",
    "payments",
  ],
};
const DIALOG_KEYS = ["Tab", "In a dialog, the next button. Space presses it"];

export function showMenu(state, commands) {
  const outageForm = h("a", { href: config.pages.outageForm, target: "_blank" }, "Outage form");
  // Practice takes this page's place, since a terminal left open behind it would lock the sign-in.
  const canLeave = state.isOnline && !state.table.round;
  const practice = canLeave && h("a", { href: config.pages.practice }, "Practice");
  const buttons = commands
    .filter((each) => each.inMenu && (each.key || each.when(state)))
    .map((each) => commandButton(state, each));
  openDialog({
    title: "Menu",
    kind: "overlay",
    body: h("div", { class: "menu" }, buttons, outageForm, practice),
  });
}

export function showHelp(commands) {
  const helped = commands.filter((each) => each.help);
  const named = Object.values(TOPICS).flat();
  const others = helped.map((each) => each.id).filter((id) => !named.includes(id));
  function row(item) {
    const command = helped.find((each) => each.id === item);
    const [cap, text] = command
      ? [keyCap(command), command.help]
      : [h("kbd", {}, item[0]), item[1]];
    return h("div", {}, h("dt", {}, cap), h("dd", {}, text));
  }
  const topics = Object.entries({ ...TOPICS, "The table": [...others, DIALOG_KEYS] }).map(
    ([title, items]) => h("section", {}, h("h3", {}, title), h("dl", {}, items.map(row))),
  );
  openDialog({ title: "Keys", kind: "overlay wide", body: h("div", { class: "keys" }, topics) });
}
