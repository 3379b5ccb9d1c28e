// @ts-check
// What the server has found wrong with the open round's cards, and what the dealer must check.

import { BANK } from "../words.js";
import { same } from "./draft.js";
import { noteResultsShown } from "./early_results.js";
import { alarm, warn } from "./state.js";

/** @import { Entry, Inspection } from "./api_types.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { InRound, State } from "./state.js" */

/** @type {(state: State, entry: Entry, inspection: Inspection) => State} */
export function takeInspection(state, entry, inspection) {
  const known = problems(state).map((problem) => problem.text);
  const next = noteResultsShown({ ...state, inspection: { ...inspection, entry } });
  return problems(next).some((problem) => !known.includes(problem.text)) ? alarm(next) : next;
}

/**
 * An empty inspection stands in, or else the refused cards would be sent again after every poll.
 * @type {(state: State, entry: Entry, message: string) => State}
 */
export function takeDraftRefusal(state, entry, message) {
  const inspection = state.inspection ?? { entry, faults: [], fouls: {}, names: {} };
  return warn({ ...state, inspection }, message);
}

/**
 * What the server said of a hand, for as long as that is still the hand on the screen.
 * @param {State} state
 * @param {number} holder
 */
export function findings({ inspection, draft }, holder) {
  if (!inspection || !draft) return { faults: [] };
  const cards = draft.sheet.cards[holder];
  if (!cards) return { faults: [] };
  const faults = inspection.faults.filter(
    (fault) => fault.holder === holder && cards[fault.position] === fault.card,
  );
  if (!same(inspection.entry.cards[holder], cards)) return { faults };
  return {
    faults,
    foul: draft.sheet.surrendered.includes(holder) ? null : inspection.fouls[holder],
    names: inspection.names[holder],
    houseSetting: holder === BANK ? inspection.house_setting : null,
  };
}

/**
 * Whatever stops these cards from being settled, impossible cards first.
 * @param {State} state
 */
export function problems(state) {
  /** @type {{text: string, foulSeat?: number}[][]} */
  const [faults, fouls] = [[], []];
  for (const holder of state.draft?.sheet.holders ?? []) {
    const found = findings(state, holder);
    faults.push(...found.faults.map((fault) => ({ text: fault.message })));
    if (found.foul && holder === BANK) {
      fouls.push({ text: `The bank is foul and must be set again: ${found.foul}` });
    } else if (found.foul && !state.draft?.sheet.confirmedFouls.includes(holder)) {
      const text = `Seat ${holder} is foul: ${found.foul}. Fix the cards or confirm the foul`;
      fouls.push({ text, foulSeat: holder });
    }
  }
  return [...faults, ...fouls];
}

/** @param {State} state */
export const unconfirmedFoul = (state) => problems(state).find((each) => each.foulSeat)?.foulSeat;

/**
 * What the rules allow but a slip could have caused. The dealer is asked again about each.
 * @param {InRound} state
 */
export function doubts({ draft: { isShared, sheet } }) {
  return [
    isShared && "Another terminal has changed this round's cards. Check every card",
    spareDoubt(sheet),
    ...sheet.surrendered.map((seat) => `Seat ${seat} surrenders, and loses whatever its cards`),
  ].filter((doubt) => typeof doubt === "string");
}

/** @param {Sheet} sheet */
export const spareDoubt = ({ spare }) =>
  spare.length > 0 &&
  `No place is left for ${spare.join(" ")}, so a card may be in twice. Remove that one, and the rest move up`;
