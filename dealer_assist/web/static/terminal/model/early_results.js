// @ts-check
// Each seat's result against the bank, shown as its hand is turned and before the round is recorded.

import { BANK, moveText } from "../words.js";
import { same } from "./draft.js";
import { entryOf } from "./sheet.js";
import { alarm } from "./state.js";

/** @import { Entry } from "./api_types.js" */
/** @import { State } from "./state.js" */

/** @type {(entry: Entry, seat: number) => unknown} */
const decidedBy = ({ cards, surrendered, confirmed_fouls }, seat) => [
  cards[BANK],
  cards[seat],
  surrendered.includes(seat),
  confirmed_fouls.includes(seat),
];

/**
 * The server's result, for as long as it is about the cards on the screen, and any others shown.
 * A late entry has none, since its chips have moved already.
 * @type {(state: State, seat: number) => {text: string, earlier: string[]} | null}
 */
export function earlyResult({ inspection, draft }, seat) {
  const move = inspection?.results?.[seat];
  if (!move || !draft || draft.isLate) return null;
  if (!same(decidedBy(inspection.entry, seat), decidedBy(entryOf(draft.sheet), seat))) return null;
  const text = move.amount.minor ? moveText(move) : move.action;
  return { text, earlier: (draft.shown?.[seat] ?? []).filter((each) => each !== text) };
}

/** @type {(state: State) => State} */
export function noteResultsShown(state) {
  const { draft } = state;
  if (!draft) return state;
  const shown = { ...draft.shown };
  let hasChanged = false;
  for (const seat of draft.sheet.holders) {
    const result = earlyResult(state, seat);
    if (!result || shown[seat]?.at(-1) === result.text) continue;
    hasChanged ||= result.earlier.length > 0;
    shown[seat] = [...result.earlier, result.text];
  }
  if (same(shown, draft.shown ?? {})) return state;
  const next = { ...state, draft: { ...draft, shown } };
  return hasChanged ? alarm(next) : next;
}

/** @param {State} state */
export const changedResults = (state) =>
  (state.draft?.sheet.holders ?? []).flatMap((seat) => {
    const { text, earlier = [] } = earlyResult(state, seat) ?? {};
    return earlier.length ? [`Seat ${seat} is now ${text}, not ${earlier.join(" or ")}`] : [];
  });
