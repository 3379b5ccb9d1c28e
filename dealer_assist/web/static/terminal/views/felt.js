// The table from the dealer's place: seat 1 on the left hand, and on round it clockwise.

import { config } from "../config.js";
import { classes, h } from "../dom.js";
import { replayedRound } from "../model/recall.js";
import { phase } from "../model/state.js";
import { capital } from "../words.js";
import { bettingScene } from "./betting_scene.js";
import { liveView } from "./camera.js";
import { cardsScene } from "./cards_scene.js";
import { fit } from "./parts.js";
import { resultScene } from "./result_scene.js";

/** A scene gives `seat(number)`, and the `bank` or `pots` that lie in front of the dealer. */
function currentScene(state) {
  if (phase(state) === "betting") return bettingScene(state);
  if (phase(state) === "replay") return resultScene(state, replayedRound(state));
  if (["result", "difference"].includes(phase(state))) {
    return resultScene(state, state.result.round, state.result);
  }
  return cardsScene(state);
}

function potsView(pots) {
  const rows = Object.entries(pots).map(([name, { amount, reason, winner }]) =>
    h(
      "div",
      { class: classes("pot", winner && "won", !amount.minor && "bare"), "data-pot": name },
      h("span", {}, capital(name)),
      h("b", { class: fit(amount.text) }, amount.text),
      reason && h("small", {}, capital(reason)),
    ),
  );
  return h("section", { class: "pots", "aria-label": "Stakes" }, rows);
}

export function feltView(state, scene = currentScene(state)) {
  const count = Math.max(state.table.seats, ...(scene.seatsInPlay ?? []));
  const seats = Array.from({ length: count }, (_, index) => scene.seat(index + 1));
  const beside = count >= 8 ? 2 : count >= 5 ? 1 : 0;
  const [left, far, right] = [
    seats.slice(0, beside),
    seats.slice(beside, count - beside),
    seats.slice(count - beside),
  ];
  // With two seats at each side, the only room is between the far seats.
  const live = liveView(state);
  const farRow = beside === 2 ? [far.slice(0, 2), live, far.slice(2)] : far;
  return h(
    "main",
    { class: classes("felt", `beside-${beside}`), "data-stamp": scene.stamp },
    h("div", { class: `far of-${far.length}` }, farRow),
    h("p", { class: "legend", "aria-hidden": "true" }, scene.stamp ?? config.casino),
    h(
      "div",
      { class: "near" },
      left.reverse(),
      h("div", { class: "centre" }, scene.bank ?? potsView(scene.pots), beside < 2 && live),
      right.reverse(),
    ),
  );
}
