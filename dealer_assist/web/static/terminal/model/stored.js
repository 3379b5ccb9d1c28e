// @ts-check
// The part of the state that outlives the page. It can hold cards that the server has never seen,
// so every release must read what earlier ones stored: rename no field, at any depth.

/** @import { State } from "./state.js" */

/** @type {(table: number) => string} */
export const storageKey = (table) => `dealer-assist:1:table-${table}`;

/** @param {State} state */
export function toStored(state) {
  const { moment, betting, draft, pending, result, correction, owesLock, hasSound } = state;
  const kept = { moment, betting, draft, pending, result, correction, owesLock, hasSound };
  return JSON.stringify(kept);
}

/** @type {(state: State, text: string | null) => State} */
export function fromStored(state, text) {
  const kept = JSON.parse(text ?? "{}", (key, value) => (key === "game" ? upgrade(value) : value));
  /** @type {State} */
  const next = { ...state, ...kept, inspection: null, typed: "" };
  // Another tab has seen a round that this one has not, so the table is fetched again.
  return next.draft && next.draft.key !== next.table?.round?.key ? { ...next, table: null } : next;
}

/**
 * The first release stored a game's family, and none of the facts about it.
 * @param {{family: string}} game
 */
function upgrade(game) {
  const isBanked = game.family === "banked";
  return { has_bank: isBanked, has_fixed_stake: !isBanked, keeps_shoe: !isBanked, ...game };
}
