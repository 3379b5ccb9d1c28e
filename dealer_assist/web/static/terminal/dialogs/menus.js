// The menu and the list of keys. Both are drawn from the commands, so neither can go out of date.

import { config } from "../config.js";
import { h } from "../dom.js";
import { commandButton, keyCap } from "../views/parts.js";
import { openDialog } from "./dialog.js";

const TYPING = [
  ["A S", "A card: its rank (T or 10 for ten), then its suit"],
  ["J K", "A joker"],
  ["0–9", "A bet. In Bragge, a seat goes in or out"],
  ["← →", "Another card; before the bets, another seat"],
  ["↑ ↓", "Another seat"],
  ["Enter", "End a bet, and go to the next seat"],
  ["Tab", "In a dialog, the next button. Space presses it"],
];

export function showMenu(state, commands) {
  const outageForm = h("a", { href: config.pages.outageForm, target: "_blank" }, "Outage form");
  const buttons = commands
    .filter((each) => each.inMenu && (each.key || each.when(state)))
    .map((each) => commandButton(state, each));
  openDialog({
    title: "Menu",
    kind: "overlay",
    body: h("div", { class: "menu" }, buttons, outageForm),
  });
}

export function showHelp(commands) {
  const row = (key, text) => h("div", {}, h("dt", {}, key), h("dd", {}, text));
  const rows = [
    TYPING.map(([key, text]) => row(h("kbd", {}, key), text)),
    commands.filter((each) => each.help).map((each) => row(keyCap(each), each.help)),
  ];
  openDialog({ title: "Keys", kind: "overlay wide", body: h("dl", { class: "keys" }, rows) });
}
