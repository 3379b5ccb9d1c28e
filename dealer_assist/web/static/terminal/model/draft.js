// The open round's sheet, the snapshots of it that the server is owed, and what the server said.

import { BANK } from "../words.js";
import { entryOf, isComplete, isEmpty, newSheet } from "./sheet.js";
import { alarm, state } from "./state.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const cardsOf = ({ cards }) => Object.values(cards).flat().filter(Boolean);

/** Bring the draft into line with the table's open round. Cards never pass to another round. */
export function followRound({ round, game }) {
  if (state.draft?.key !== round?.key) {
    state.draft = state.inspection = null;
    state.typed = "";
  }
  if (!round) return;
  const { draft } = state;
  const sheet = newSheet(round.holders, game.layout, round.entry);
  const allSet = round.holders.some((holder) => !isEmpty(sheet, holder));
  if (!draft) {
    const { number, key, revision } = round;
    state.draft = { number, key, revision, sheet, allSet, isLate: false, unsent: [] };
  } else if (!draft.unsent.length && round.revision >= draft.revision) {
    draft.revision = round.revision;
    if (!same(entryOf(sheet), entryOf(draft.sheet))) {
      Object.assign(draft, { sheet, allSet: draft.allSet || allSet, isShared: true });
      state.inspection = null;
      state.typed = "";
      alarm();
    }
  }
  if (!state.inspection && !state.draft.unsent.length) queueSnapshot();
}

export function editDraft(edit) {
  const { draft } = state;
  const before = entryOf(draft.sheet);
  edit(draft.sheet);
  if (same(before, entryOf(draft.sheet))) return;
  draft.revision += 1;
  draft.surplus = null;
  const { sheet } = draft;
  const completesAHand = sheet.holders.some(
    (at) => isComplete(sheet, at) && !same(before.cards[at], sheet.cards[at]),
  );
  // The server has nothing to say of one more card that the shoe can hold, until its hand is full.
  const canWait =
    !completesAHand &&
    cardsOf(sheet).length > cardsOf(before).length &&
    Object.values(copiesLeft()).every((copies) => copies >= 0);
  queueSnapshot({ completesAHand, canWait });
}

/** The ledger keeps every change to a completed hand, so a snapshot that completes one is never
 * dropped for a later one. */
function queueSnapshot({ completesAHand = false, canWait = false } = {}) {
  const { draft } = state;
  const dropped = draft.unsent.filter((snapshot) => !snapshot.completesAHand);
  draft.unsent = draft.unsent.filter((snapshot) => snapshot.completesAHand);
  draft.unsent.push({
    revision: draft.revision,
    entry: entryOf(draft.sheet),
    completesAHand,
    canWait: canWait && dropped.every((snapshot) => snapshot.canWait),
  });
}

/** Of each card: what the server says the shoe held before this round, less what is entered. */
export function copiesLeft() {
  const left = { ...state.table.shoe.unseen };
  for (const card of cardsOf(state.draft.sheet)) left[card] -= 1;
  return left;
}

export function takeInspection(entry, inspection) {
  const known = problems().map((problem) => problem.text);
  state.inspection = { ...inspection, entry };
  if (problems().some((problem) => !known.includes(problem.text))) alarm();
}

/** What the server said of a hand, for as long as that is still the hand on the screen. */
export function findings(holder) {
  const { inspection, draft } = state;
  if (!inspection) return { faults: [] };
  const cards = draft.sheet.cards[holder];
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

/** What the rules allow but a slip could have caused, and so must be confirmed by name. */
export function doubts() {
  const { isShared, surplus, sheet } = state.draft;
  return [
    isShared && "Another terminal has changed this round's cards. Check every card",
    surplus && `${surplus} was one card too many, so another may be in twice. Check every card`,
    ...sheet.surrendered.map((seat) => `Seat ${seat} surrenders, and loses whatever its cards`),
  ].filter(Boolean);
}

/** Whatever stands between these cards and their settlement, impossible cards first. */
export function problems() {
  const { sheet } = state.draft;
  const [faults, fouls] = [[], []];
  for (const holder of sheet.holders) {
    const found = findings(holder);
    faults.push(...found.faults.map((fault) => ({ text: fault.message })));
    if (found.foul && holder === BANK) {
      fouls.push({ text: `The bank is foul and must be set again: ${found.foul}` });
    } else if (found.foul && !sheet.confirmedFouls.includes(holder)) {
      const text = `Seat ${holder} is foul: ${found.foul}. Fix the cards or confirm the foul`;
      fouls.push({ text, foulSeat: holder });
    }
  }
  return [...faults, ...fouls];
}
