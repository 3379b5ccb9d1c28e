// Practice's part of the terminal's state, and what each step does to it.

import { takeTable } from "../terminal/model/answers.js";
import { markAllSet } from "../terminal/model/dealing.js";
import { alarm } from "../terminal/model/state.js";
import { scoreDeal } from "./run.js";

const NO_CARDS = { cards: {}, surrendered: [], confirmed_fouls: [] };

export const drillOf = (state) => state.config.practice.drill;

const withPractice = (state, changes) => ({
  ...state,
  practice: { ...state.practice, ...changes },
});

/**
 * A deal is "waiting" for the server or "unanswered" by it, then "working", "marking" and "marked".
 * After the last, the run is "over".
 */
export const setStage = (state, stage) => withPractice(state, { stage });

export const startRun = (state, run) => withPractice(state, { run, stage: "waiting" });

/** As much of a table as the terminal's views read. Its keys tell rounds apart by `number`. */
function tableFor({ game, wagers, pots, unseen, laid }, number) {
  const key = String(number);
  const holders = Object.keys(laid).map(Number);
  return {
    game,
    pots,
    seats: Object.keys(wagers.bets).length,
    players: {},
    shoe: { unseen },
    play_moment: key,
    round: { key, number, wagers, holders, revision: 0, all_set: false, entry: NO_CARDS },
  };
}

export function takeDeal(state, deal, now) {
  const { run } = state.practice;
  const cleared = { ...state, draft: null, result: null, notice: null };
  const next = withPractice(takeTable(cleared, tableFor(deal, now)), {
    deal,
    stage: "working",
    startedAt: now,
    calls: [],
    marks: null,
    isRepeat: run.missed.includes(run.queue[0]),
  });
  if (deal.questions.length) return showRound(next);
  return drillOf(state) === "bank" ? markAllSet(next) : next;
}

/** The cards are turned, so the clock starts. */
export const turnCards = (state, now) => withPractice(markAllSet(state), { startedAt: now });

function showRound(state) {
  const { game, wagers, outcome } = state.practice.deal;
  return { ...state, result: { round: { game, wagers, outcome, amendments: [] } } };
}

export function takeMarks(state, marks, now) {
  const { run, startedAt } = state.practice;
  const score = { asked: marks.asked, errors: marks.errors.length, ms: now - startedAt };
  const next = withPractice(state, { stage: "marked", marks, run: scoreDeal(run, score) });
  const shown = drillOf(state) === "bank" ? next : showRound(next);
  return score.errors ? alarm(shown) : shown;
}

export const openQuestion = ({ practice: { stage, deal, calls } }) =>
  stage === "working" ? deal.questions[calls.length] : undefined;

export function makeCall(state, call, now) {
  const calls = [...state.practice.calls, call];
  const next = withPractice(state, { calls });
  if (openQuestion(next)) return next;
  const errors = state.practice.deal.questions.flatMap(({ seat, text, right }, at) =>
    calls[at] === right ? [] : `${seat ? `Seat ${seat} is` : text} ${right}, not ${calls[at]}`,
  );
  return takeMarks(next, { asked: calls.length, errors, note: "Every call is right" }, now);
}
