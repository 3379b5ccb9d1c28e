import { command } from "../commands.js";
import { config } from "../config.js";
import { classes, h } from "../dom.js";
import { callOf, toSign } from "../model/requests.js";
import { cameraFact } from "./camera.js";
import { commandButton } from "./parts.js";

export const fact = (label, value, kind) =>
  h("div", { class: classes("fact", kind) }, h("small", {}, label), h("b", {}, value));

function shoeFact({ shoe, game }) {
  if (shoe.condemned) return fact("Cards", "Change the deck", "shoe alert");
  const meter = h("progress", { max: shoe.size, value: shoe.left, "aria-hidden": "true" });
  const label = shoe.short ? "Shuffle next" : [game.keeps_shoe ? "Shoe" : "Deck", meter];
  return fact(label, `${shoe.left} of ${shoe.size}`, classes("shoe", shoe.short && "alert"));
}

function callButton(state) {
  const call = callOf(state);
  const label = call ? (call.status === "signed" ? "Pit coming" : "Pit called") : "Call pit";
  return commandButton(state, command("call"), label, call && `call-${call.status}`);
}

export function headerView(state) {
  const { table, isOnline, isKept } = state;
  const limits = table.game.has_fixed_stake
    ? fact("Stake", table.min_bet.text)
    : fact("Limits", `${table.min_bet.text} – ${table.max_bet.text}`);
  return h(
    "header",
    {},
    h("h1", { class: "fact" }, h("small", {}, table.name), h("b", {}, table.game.title)),
    config.demo && h("span", { class: "demo" }, "DEMO"),
    limits,
    shoeFact(table),
    cameraFact(state),
    fact("Dealer", table.dealer_name, "dealer"),
    !isKept && fact("Do not reload", "Cards not kept", "unkept alert"),
    h("span", { class: classes("link", !isOnline && "down") }, isOnline ? "Online" : "Offline"),
    table.requests && callButton(state),
    commandButton(state, command("recall")),
    toSign(state).length > 0
      ? commandButton(state, command("sign"), "To sign", "wanted")
      : commandButton(state, command("help")),
    commandButton(state, command("menu")),
  );
}
