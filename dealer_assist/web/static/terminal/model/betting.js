// @ts-check
// The bets before they are locked. A banker's cover is kept apart from the seat's bet, so that
// neither becomes the other when the bank moves on.

import { amountText, parseAmount, plainAmount } from "./amounts.js";
import { NO_BETS, warn } from "./state.js";

/** @import { AtTable, State } from "./state.js" */

/**
 * @typedef {Readonly<{
 *   seat: number,
 *   isFresh: boolean,
 *   bets: Readonly<Record<number, string>>,
 *   covers: Readonly<Record<number, string>>,
 *   chosenBanker: number | null,
 * }>} Betting `seat` is the chosen one, and `isFresh` says that nothing has been typed there since.
 */

const MAX_AMOUNT_CHARS = 20;

/** @param {AtTable} state */
export const bankerSeat = ({ betting, table }) =>
  table.turn ? (table.turn.seat ?? betting.chosenBanker) : null;

/**
 * A seat's amount as typed. With a fixed stake, any text means that the seat is in.
 * @type {(state: AtTable, seat: number) => string}
 */
export function amountAt(state, seat) {
  if (state.table.redeal_seats) return state.table.redeal_seats.includes(seat) ? "in" : "";
  return state.betting[fieldFor(state, seat)][seat] ?? "";
}

/** @param {AtTable} state */
export function betsToLock(state) {
  const { betting, table } = state;
  const banker = bankerSeat(state);
  /** @type {Record<number, string | null>} */
  const bets = {};
  for (let seat = 1; seat <= table.seats; seat++) {
    const text = plainAmount(state.config, amountAt(state, seat));
    if (text && seat !== banker) bets[seat] = table.game.has_fixed_stake ? null : text;
  }
  const cover = banker ? plainAmount(state.config, betting.covers[banker] ?? "") : "";
  return { bets, banker_seat: banker, cover };
}

/** @type {(state: AtTable, step: number) => AtTable} */
export function stepSeat(state, step) {
  const { seats } = state.table;
  const seat = ((state.betting.seat + step - 1 + seats) % seats) + 1;
  return withBetting(state, { seat, isFresh: true });
}

/**
 * With a fixed stake, choosing a seat also puts it in or out.
 * @type {(state: AtTable, seat: number) => AtTable}
 */
export function chooseSeat(state, seat) {
  if (seat < 1 || seat > state.table.seats) return state;
  const chosen = withBetting(state, { seat, isFresh: true });
  if (!state.table.game.has_fixed_stake) return chosen;
  return setBet(chosen, seat, state.betting.bets[seat] ? "" : "in");
}

/** @param {AtTable} state */
export const chooseBanker = (state) =>
  withBetting(state, { chosenBanker: state.betting.seat, isFresh: true });

/**
 * An amount has been begun by key, and not yet ended by leaving its seat.
 * @param {AtTable} state
 */
export const isTypingAmount = (state) =>
  !state.betting.isFresh &&
  !state.table.game.has_fixed_stake &&
  amountAt(state, state.betting.seat) !== "";

/**
 * Inside an amount Space is a group mark, and locks nothing. Any other sign is kept too, since
 * 12:50 without its colon would be another amount.
 * @type {(state: AtTable, key: string) => boolean}
 */
export function takesAmountKey(state, key) {
  if (state.table.game.has_fixed_stake) return false;
  return (isTypingAmount(state) ? /^[^a-z?]$/ : /^[\d.,]$/).test(key);
}

/**
 * The first key at a seat replaces its amount.
 * @type {(state: AtTable, key: string) => AtTable}
 */
export function typeAmount(state, key) {
  const { isFresh } = state.betting;
  return editAmount(state, (text) =>
    ((isFresh ? "" : text) + key).replace("  ", " ").slice(0, MAX_AMOUNT_CHARS),
  );
}

/** @type {(state: AtTable, chip: number) => State} */
export function addChip(state, chip) {
  const amount = parseAmount(state.config, amountAt(state, state.betting.seat));
  const refusal = "A chip cannot be added to that amount. Clear it, or type it in plain digits.";
  if (amount === null) return warn(state, refusal);
  const added = editAmount(state, () => amountText(state.config, amount + chip));
  return withBetting(added, { isFresh: true });
}

/** @param {AtTable} state */
export const eraseKey = (state) =>
  editAmount(state, (text) => (state.table.game.has_fixed_stake ? "" : text.slice(0, -1)));

/** @param {AtTable} state */
export const clearAmount = (state) => editAmount(state, () => "");

/** @type {(state: State) => State} */
export const newBets = (state) => ({ ...state, betting: NO_BETS, result: null });

/**
 * Last round's bets, for the players who are still seated.
 * @type {(state: AtTable) => State}
 */
export function sameBets(state) {
  const { players, turn, last_wagers: last } = state.table;
  const bets = Object.entries(last?.bets ?? {})
    .filter(([seat]) => seat in players)
    .map(([seat, bet]) => [seat, amountText(state.config, bet.amount.minor)]);
  const cover = last?.cover && amountText(state.config, last.cover.minor);
  const covers = cover && last.banker_seat ? { [last.banker_seat]: cover } : {};
  const seat = turn?.seat ?? 1;
  return withBetting(newBets(state), { seat, bets: Object.fromEntries(bets), covers });
}

/** @type {<S extends State>(state: S, seat: number, text: string) => S} */
export const setBet = (state, seat, text) =>
  withBetting(state, { bets: { ...state.betting.bets, [seat]: text } });

/** @type {<S extends State>(state: S, changes: Partial<Betting>) => S} */
export const withBetting = (state, changes) => ({
  ...state,
  betting: { ...state.betting, ...changes },
});

/** @type {(state: AtTable, edit: (text: string) => string) => AtTable} */
function editAmount(state, edit) {
  const { seat } = state.betting;
  const field = fieldFor(state, seat);
  const amounts = { ...state.betting[field], [seat]: edit(state.betting[field][seat] ?? "") };
  return withBetting(state, { [field]: amounts, isFresh: false });
}

/** @type {(state: AtTable, seat: number) => "covers" | "bets"} */
const fieldFor = (state, seat) => (seat === bankerSeat(state) ? "covers" : "bets");
