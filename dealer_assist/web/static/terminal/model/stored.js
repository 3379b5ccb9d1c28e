// @ts-check
// The part of the state that outlives the page. It can hold cards that the server has never seen,
// so every release must read what earlier ones stored: rename no field, at any depth.

/** @import { State } from "./state.js" */

/** @type {(table: number) => string} */
export const storageKey = (table) => `dealer-assist:1:table-${table}`;

/** @param {State} state */
export function toStored(state) {
  const { moment, betting, draft, pending, result, correction, owesLock, hasSound, readings } =
    state;
  const kept = {
    moment,
    betting,
    draft,
    pending,
    result,
    correction,
    owesLock,
    hasSound,
    readings,
  };
  return JSON.stringify(kept);
}

/** @type {(state: State, text: string | null) => State} */
export function fromStored(state, text) {
  const kept = JSON.parse(text ?? "{}", upgrade);
  /** @type {State} */
  const next = { ...state, ...kept, inspection: null, typed: "" };
  // Another tab has seen a round that this one has not, so the table is fetched again.
  return next.draft && next.draft.key !== next.table?.round?.key ? { ...next, table: null } : next;
}

/**
 * Gives what earlier releases stored the fields that they lacked.
 * @type {(key: string, value: any) => unknown}
 */
function upgrade(key, value) {
  if (key === "game") {
    const isBanked = value.family === "banked";
    return { has_bank: isBanked, has_fixed_stake: !isBanked, keeps_shoe: !isBanked, ...value };
  }
  if (key === "history") return value.map((/** @type {object} */ step) => ({ spare: [], ...step }));
  if (value?.late_differences && !value.late) {
    const owed = value.amendments.length ? {} : value.late_differences;
    return { ...value, late: { paid: {}, owed, carry_differs: false } };
  }
  if (!value?.sheet) return value;
  const spare = value.surplus ? [value.surplus] : [];
  return { ...value, sheet: { spare, lifted: null, ...value.sheet } };
}
