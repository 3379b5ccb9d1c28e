// The commands of a practice page: the terminal's own for entering cards, and those of the drills.

import { store } from "../terminal/app.js";
import { COMMANDS } from "../terminal/commands.js";
import { problems } from "../terminal/model/inspection.js";
import { alarm } from "../terminal/model/state.js";
import { goOn, handIn } from "./link.js";
import { makeCall, openQuestion, turnCards } from "./model.js";

const EDITING = ["undo", "clear", "insert", "remove", "swap", "swap-hands", "foul", "back"];
const CALL_KEYS = {
  PAY: "p",
  TAKE: "t",
  PUSH: "u",
  FOUL: "f",
  LEGAL: "l",
  "Seat 1": "1",
  "Seat 2": "2",
  "Seat 3": "3",
  "Seat 4": "4",
  Nobody: "0",
};
const RUNS = {
  go: (state) => (problems(state).length ? store.apply(alarm) : handIn(state)),
  "all-set": () => store.apply(turnCards, Date.now()),
};

const calls = Object.entries(CALL_KEYS).map(([call, key]) => ({
  id: call,
  key,
  label: call,
  when: (state) => Boolean(openQuestion(state)?.choices.includes(call)),
  run: () => store.apply(makeCall, call, Date.now()),
}));

const next = {
  id: "next",
  key: " ",
  when: ({ practice }) => ["marked", "over", "unanswered"].includes(practice.stage),
  run: goOn,
};

/** A command that is no part of practice keeps its button and its line of help, and does nothing. */
function inPractice(real) {
  if (real.id === "help") return real;
  const isPractised = EDITING.includes(real.id) || real.id in RUNS;
  const when = (state) => isPractised && state.practice.stage === "working" && real.when(state);
  return { ...real, when, run: RUNS[real.id] ?? real.run };
}

/** The terminal's keys, taps and buttons all read this one list. */
export function installCommands() {
  COMMANDS.splice(0, COMMANDS.length, ...calls, next, ...COMMANDS.map(inPractice));
}
