// The practice screen: its score above the felt, and its message and buttons below.

import { command } from "../terminal/commands.js";
import { config } from "../terminal/config.js";
import { h } from "../terminal/dom.js";
import { consoleView } from "../terminal/views/console.js";
import { fact } from "../terminal/views/header.js";
import { messageView } from "../terminal/views/message.js";
import { commandButton } from "../terminal/views/parts.js";
import { sentence } from "../terminal/words.js";
import { practiceFelt } from "./felt.js";
import { drillOf, openQuestion } from "./model.js";
import { secondsEach } from "./run.js";

const UNIT = { entering: "card", calling: "call", fouls: "seat", bank: "hand" }[
  config.practice.drill
];
const MOST_ERRORS_TOLD = 3;

const scoreFacts = (run) => [
  ["Errors", `${run.errors} in ${run.asked}`],
  [`Seconds a ${UNIT}`, secondsEach(run)],
];

function headerView(state) {
  const { run, deal } = state.practice;
  const facts = [
    ["Deals right", `${run.size - run.queue.length} of ${run.size}`],
    ...scoreFacts(run),
  ];
  return h(
    "header",
    {},
    h("h1", { class: "fact" }, h("small", {}, config.practice.title), h("b", {}, deal?.game.title)),
    h("span", { class: "demo" }, "PRACTICE"),
    facts.map(([label, value]) => fact(label, value)),
    h("span", { class: "link" }, "Nothing is recorded"),
    commandButton(state, command("help")),
    h("a", { href: config.pages.practice }, "Leave"),
  );
}

function marksInWords({ errors, note }) {
  if (!errors.length) return ["right", note];
  const told = errors.slice(0, MOST_ERRORS_TOLD);
  const more = errors.length > told.length ? [`And ${errors.length - told.length} more`] : [];
  return ["bad", [...told, ...more, "This deal will come back"].map(sentence).join(" ")];
}

/** In Bragge no seat can show an answer yet, so the last one is told here. */
function questionInWords({ deal, calls }, question) {
  const last = deal.questions[calls.length - 1];
  if (!last || last.seat) return ["info", question.text];
  const isRight = calls.at(-1) === last.right;
  const told = `${isRight ? "Right" : "Wrong"}. ${last.right}: ${last.why}. ${question.text}`;
  return [isRight ? "info" : "caution", told];
}

/** Null where the terminal's own message serves. */
function advice(state) {
  const { practice, notice } = state;
  if (practice.stage === "over") return ["right", "You have now got every deal right"];
  if (practice.stage === "waiting") return ["info", "Dealing…"];
  if (practice.stage === "unanswered") return ["bad", notice?.text ?? "No cards were dealt"];
  if (practice.stage === "marked") return marksInWords(practice.marks);
  if (openQuestion(state)) return questionInWords(practice, openQuestion(state));
  const isPlain = drillOf(state) === "bank" && !notice && !state.draft.sheet.lifted;
  return isPlain
    ? ["info", "Set the bank by the card: type or tap its cards, high hand first, any discard last"]
    : null;
}

function footerView(state) {
  const { stage, run, isRepeat } = state.practice;
  const [tone, text] = advice(state) ?? [];
  const told = text
    ? h("div", { class: `message ${tone}` }, h("b", {}), h("p", { role: "status" }, sentence(text)))
    : messageView(state);
  const label = h("b", {}, isRepeat && stage === "working" ? "Missed before" : "Practice");
  const message = h(told.tag, told.attributes, label, told.children.slice(1));
  const question = openQuestion(state);
  if (!question && ["working", "marking"].includes(stage)) {
    return h("footer", {}, message, consoleView(state).children.slice(1));
  }
  const onwards =
    stage === "over" ? "Practise again" : run.queue.length ? "Next deal" : "See the score";
  const buttons = question
    ? question.choices.map((call) => commandButton(state, command(call), call, "call"))
    : commandButton(state, command("next"), onwards, "primary");
  // Next lies apart from the calls, so that a double tap cannot skip the last answer.
  const bar = h("div", { class: question ? "bar calls" : "bar" }, buttons);
  return h("footer", { class: "drill" }, message, h("div", { class: "controls" }, bar));
}

export function screenView(state) {
  const { run } = state.practice;
  const firstTime = ["Deals right first time", `${run.size - run.missed.length} of ${run.size}`];
  return [
    headerView(state),
    practiceFelt(state, [firstTime, ...scoreFacts(run)]),
    footerView(state),
  ];
}
