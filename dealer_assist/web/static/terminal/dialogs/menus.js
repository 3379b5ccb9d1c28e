// The menu and the list of keys. Both are drawn from the commands, so neither can go out of date.

import { config } from "../config.js";
import { h } from "../dom.js";
import { commandButton, keyCap } from "../views/parts.js";
import { openDialog } from "./dialog.js";

const TYPING = [
  ["A S", "A card: its rank (2 to 9, T or 10, J, Q, K, A), then its suit (S, H, D, C)"],
  ["J K", "A joker"],
  ["0–9", "A bet. In Bragge, a seat's number puts it in or out"],
  ["← →", "Another card; before the bets, another seat"],
  ["↑ ↓", "Another seat"],
  ["Enter", "The next seat's bet. Enter and Tab never confirm anything"],
  ["Tab", "In a dialog, the next field or button. Space presses the button"],
];

export function showMenu(state, commands) {
  const outageForm = h("a", { href: config.pages.outageForm, target: "_blank" }, "Outage form");
  const buttons = commands.filter((each) => each.inMenu).map((each) => commandButton(state, each));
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
    commands.filter((each) => each.help).map((each) => row(keyCap(each.key), each.help)),
  ];
  openDialog({ title: "Keys", kind: "overlay wide", body: h("dl", { class: "keys" }, rows) });
}
