// @ts-check
// Replaying rounds that have ended, and starting to correct one.

import { BANK } from "../words.js";
import { newSheet } from "./sheet.js";
import { phase } from "./state.js";

/** @import { EndedRound } from "./api_types.js" */
/** @import { Correction, State } from "./state.js" */

/** @param {State} state */
export const replayedRound = ({ replay }) => replay?.rounds[replay.index];

/** @type {(state: State, rounds: readonly EndedRound[], index?: number) => State} */
export const showReplay = (state, rounds, index = 0) => ({ ...state, replay: { rounds, index } });

/** @type {(state: State, step: number) => State} */
export const stepReplay = (state, step) =>
  state.replay ? showReplay(state, state.replay.rounds, state.replay.index + step) : state;

/**
 * The ended round that is on the screen.
 * @param {State} state
 */
export const shownRound = (state) => replayedRound(state) ?? state.result?.round;

/**
 * Whether a round entered late was paid otherwise than its cards say, and is not yet corrected.
 * @param {EndedRound} round
 */
export const isMispaid = ({ late }) =>
  Boolean(late && (Object.keys(late.owed).length || late.carry_differs));

/** @type {(state: State) => State} */
export function startCorrection(state) {
  const round = shownRound(state);
  if (!round?.outcome) return state;
  const [{ entry }, seats] = [round.outcome, Object.keys(round.wagers.bets).map(Number)];
  const holders = round.game.has_bank ? [BANK, ...seats] : seats;
  const unseen = seats.filter((seat) => !entry.cards[seat]);
  const cursor = { holder: holders[0], position: null };
  const sheet = { ...newSheet(holders, round.game.layout, entry), unseen, cursor };
  return { ...state, correction: { round, sheet } };
}

/** @type {(state: State, typed: Pick<Correction, "reason" | "bets">) => State} */
export const keepTyped = (state, typed) =>
  state.correction ? { ...state, correction: { ...state.correction, ...typed } } : state;

/**
 * Leave the correction, the replay or the difference, whichever is on the screen.
 * @type {(state: State) => State}
 */
export function goBack(state) {
  if (phase(state) === "correcting") return { ...state, correction: null };
  return phase(state) === "replay" ? { ...state, replay: null } : { ...state, result: null };
}
