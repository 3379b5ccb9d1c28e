// Practice's requests. The terminal's own loop never runs here, so nothing is sent to a table.

import { api, store } from "../terminal/app.js";
import { config } from "../terminal/config.js";
import { NoAnswer, Refusal } from "../terminal/link/api.js";
import { dropSnapshot } from "../terminal/model/draft.js";
import { takeInspection } from "../terminal/model/inspection.js";
import { entryOf } from "../terminal/model/sheet.js";
import { warn } from "../terminal/model/state.js";
import { setStage, startRun, takeDeal, takeMarks } from "./model.js";
import { newRun } from "./run.js";

const { game, drill, dealer } = config.practice;
const DEALS = { entering: 5, calling: 8, fouls: 8, bank: 10 }[drill];
const RUN_KEY = `dealer-assist:practice:${dealer}:${game}:${drill}`;

/** Resolves to the answer, or shows why there is none. */
async function ask(path, body) {
  try {
    return await api.post(path, body);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    // The page then asks for a sign-in, and the run carries on after it.
    if (["signed-out", "stale-page"].includes(error.code)) location.reload();
    store.apply(warn, error.message);
    return null;
  }
}

function askAboutDeal(what, entry) {
  const [seed] = store.state.practice.run.queue;
  return ask(`/api/practice/${what}`, { game, drill, seed, entry });
}

const freshRun = () => newRun([...crypto.getRandomValues(new Uint32Array(DEALS))]);

/** A run outlasts a reload. Where storage is blocked or full, it merely starts again. */
export function resumeRun() {
  let kept = null;
  try {
    kept = JSON.parse(sessionStorage.getItem(RUN_KEY));
  } catch {}
  store.apply(startRun, kept?.queue.length ? kept : freshRun());
  return dealNext();
}

function keepRun() {
  try {
    sessionStorage.setItem(RUN_KEY, JSON.stringify(store.state.practice.run));
  } catch {}
}

/** After a marked deal comes the next, or the score. After the score comes a new run. */
export function goOn({ practice: { stage, run } }) {
  if (stage === "over") store.apply(startRun, freshRun());
  else if (!run.queue.length) return store.apply(setStage, "over");
  return dealNext();
}

async function dealNext() {
  store.apply(setStage, "waiting");
  const deal = await askAboutDeal("deal");
  if (deal) store.apply(takeDeal, deal, Date.now());
  else store.apply(setStage, "unanswered");
  store.publish();
  // Practice's own routes write nothing, so this is what keeps the dealer signed in.
  if (deal) ask("/api/activity");
}

export async function handIn({ draft }) {
  const now = Date.now();
  store.apply(setStage, "marking");
  const marks = await askAboutDeal("marks", entryOf(draft.sheet));
  if (marks) store.apply(takeMarks, marks, now);
  else store.apply(setStage, "working");
  store.publish();
}

/** Called after every change. The cards are inspected whenever a table's would go at once. */
export async function followState() {
  keepRun();
  const { draft, practice } = store.state;
  const snapshot = draft?.unsent.at(-1);
  if (drill !== "entering" || practice.stage !== "working" || !snapshot) return;
  for (const each of draft.unsent) store.apply(dropSnapshot, each);
  if (draft.unsent.every((each) => each.canWait)) return;
  const inspection = await askAboutDeal("inspection", snapshot.entry);
  if (inspection && store.state.draft?.key === draft.key) {
    store.apply(takeInspection, snapshot.entry, inspection);
  }
  store.publish();
}
