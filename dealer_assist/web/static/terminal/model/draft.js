// @ts-check
// The open round's sheet, and the snapshots of it that the server has yet to save.

import { reseatEntry, reseatResults, reseatSheet } from "./reseating.js";
import { entryOf, isComplete, isEmpty, newSheet } from "./sheet.js";
import { alarm } from "./state.js";

/** @import { Entry, Proposals } from "./api_types.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { AtTable, InRound, State } from "./state.js" */

/**
 * @typedef {Readonly<{
 *   revision: number,
 *   entry: Entry,
 *   completesAHand: boolean,
 *   canWait: boolean,
 * }>} Snapshot One that can wait is sent in place of the next poll.
 *
 * @typedef {object} Fields
 * @property {number} number
 * @property {string} key
 * @property {number} revision Rises with every change to the cards.
 * @property {Sheet} sheet
 * @property {readonly Snapshot[]} unsent Oldest first.
 * @property {boolean} allSet Every player has set, so cards may be entered.
 * @property {boolean} isLate The round was settled by hand, and is being entered afterwards.
 * @property {Proposals} [reads] What the camera last laid or doubted in each hand.
 * @property {boolean} [isShared] Another terminal has changed the cards.
 * @property {Readonly<Record<number, readonly string[]>>} [shown] By seat, each result that has
 *   been on the screen. The dealer may have moved chips by any of them.
 *
 * @typedef {Readonly<Fields>} Draft
 */

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(sheet: Sheet) => string[]} */
const cardsOf = ({ cards }) =>
  Object.values(cards).flatMap((hand) => hand.filter((card) => card !== null));

/** @type {(state: InRound, changes: Partial<Draft>) => InRound} */
export const withDraft = (state, changes) => ({ ...state, draft: { ...state.draft, ...changes } });

/**
 * Bring the draft into line with the table's open round. Cards never pass to another round.
 * @type {(state: AtTable) => AtTable}
 */
export function followRound(state) {
  const { draft, table } = state;
  const reset = { ...state, draft: null, inspection: null, typed: "" };
  if (!table.round) return draft ? reset : state;
  const { number, key, revision, holders, entry } = table.round;
  const sheet = newSheet(holders, table.game.layout, entry);
  const allSet = table.round.all_set || holders.some((holder) => !isEmpty(sheet, holder));
  if (draft?.key !== key) {
    const fresh = { number, key, revision, sheet, allSet, isLate: false, unsent: [] };
    return queueSnapshot({ ...reset, draft: fresh });
  }
  if (!same(holders, draft.sheet.holders))
    return followBets({ ...state, draft }, holders, revision);
  if (allSet && !draft.allSet) return followRound(withDraft({ ...state, draft }, { allSet }));
  if (draft.unsent.length) return state;
  if (revision >= draft.revision && !same(entryOf(sheet), entryOf(draft.sheet))) {
    const theirs = { ...draft, revision, sheet, isShared: true };
    return alarm(queueSnapshot({ ...reset, draft: theirs }));
  }
  const next = { ...state, draft: { ...draft, revision: Math.max(revision, draft.revision) } };
  // An inspection comes only as the answer to a snapshot.
  return state.inspection ? next : queueSnapshot(next);
}

/**
 * The bets have been amended, so other seats hold cards.
 * @type {(state: InRound, holders: readonly number[], saved: number) => AtTable}
 */
function followBets(state, holders, saved) {
  const { draft, pending } = state;
  const moves = pending?.seatMoves ?? {};
  const sheet = reseatSheet(draft.sheet, holders, moves);
  const unsent = draft.unsent.map((each) => ({
    ...each,
    entry: reseatEntry(each.entry, holders, sheet.size, moves),
  }));
  // A read is of one seat's place on the table, so it does not follow cards to another seat.
  const stays = (/** @type {number} */ holder) =>
    holders.includes(holder) && !(holder in moves) && !Object.values(moves).includes(holder);
  const kept = Object.entries(draft.reads ?? {}).filter(([holder]) => stays(Number(holder)));
  const reads = Object.fromEntries(kept);
  const shown = reseatResults(draft.shown ?? {}, holders, moves);
  const next = withDraft({ ...state, inspection: null }, { sheet, unsent, reads, shown });
  // Amended elsewhere, the server's cards stand unless this terminal has later ones.
  if (pending?.action !== "bets-amendment") return followRound(next);
  return queueSnapshot(withDraft(next, { revision: Math.max(saved, draft.revision) + 1 }));
}

/** @type {(state: InRound, sheet: Sheet) => InRound} */
export function replaceSheet(state, sheet) {
  const { sheet: before, revision } = state.draft;
  if (same(entryOf(before), entryOf(sheet))) return withDraft(state, { sheet });
  const next = withDraft(state, { sheet, revision: revision + 1 });
  const completesAHand = sheet.holders.some(
    (at) => isComplete(sheet, at) && !same(before.cards[at], sheet.cards[at]),
  );
  // Until a hand is full, the server can find nothing wrong with a card that the shoe holds.
  const canWait =
    !completesAHand &&
    cardsOf(sheet).length > cardsOf(before).length &&
    Object.values(copiesLeft(next)).every((copies) => copies >= 0);
  return queueSnapshot(next, { completesAHand, canWait });
}

/**
 * A snapshot replaces those before it, except any that completed a hand: the ledger keeps every
 * version of a completed hand.
 * @param {InRound} state
 */
export function queueSnapshot(state, { completesAHand = false, canWait = false } = {}) {
  const { revision, sheet, unsent } = state.draft;
  const kept = unsent.filter((each) => each.completesAHand);
  const allCanWait = canWait && unsent.every((each) => each.completesAHand || each.canWait);
  const snapshot = { revision, entry: entryOf(sheet), completesAHand, canWait: allCanWait };
  return withDraft(state, { unsent: [...kept, snapshot] });
}

/** @type {(state: State, sent: Snapshot) => State} */
export const dropSnapshot = (state, sent) =>
  editUnsent(state, (unsent) => unsent.filter((each) => each.entry !== sent.entry));

/** @param {State} state */
export const hurrySnapshots = (state) =>
  editUnsent(state, (unsent) => unsent.map((each) => ({ ...each, canWait: false })));

/** @type {(state: State, edit: (unsent: readonly Snapshot[]) => Snapshot[]) => State} */
const editUnsent = ({ draft, ...state }, edit) => ({
  ...state,
  draft: draft && { ...draft, unsent: edit(draft.unsent) },
});

/**
 * For each card: the copies that the shoe held before this round, less those entered.
 * @param {InRound} state
 */
export function copiesLeft({ table, draft }) {
  const left = { ...table.shoe.unseen };
  for (const card of cardsOf(draft.sheet)) left[card] -= 1;
  return left;
}
