// The bets before they are locked. A banker's cover is kept apart from the seat's bet, so that
// neither becomes the other when the bank moves on.

import { plainAmount, typedAmount } from "./amounts.js";

const MAX_AMOUNT_CHARS = 14;

export function newBetting() {
  return { seat: 1, isFresh: true, bets: {}, covers: {}, chosenBanker: null };
}

export const bankerSeat = (betting, table) =>
  table.turn ? (table.turn.seat ?? betting.chosenBanker) : null;

/** A seat's amount as typed. In Bragge, any text means that the seat is in. */
export function amountAt(betting, table, seat) {
  if (table.redeal_seats) return table.redeal_seats.includes(seat) ? "in" : "";
  return amountsFor(betting, table, seat)[seat] ?? "";
}

export function selectSeat(betting, table, seat) {
  betting.seat = ((seat - 1 + table.seats) % table.seats) + 1;
  betting.isFresh = true;
}

export function toggleSeat(betting, table, seat) {
  if (seat < 1 || seat > table.seats) return;
  selectSeat(betting, table, seat);
  betting.bets[seat] = betting.bets[seat] ? "" : "in";
}

/** The first key at a seat replaces its amount. */
export function typeAmount(betting, table, key) {
  edit(betting, table, (text) => ((betting.isFresh ? "" : text) + key).slice(0, MAX_AMOUNT_CHARS));
}

/** Returns false, and changes nothing, if the seat holds text that only the server can read. */
export function addChip(betting, table, chip) {
  const amount = plainAmount(amountAt(betting, table, betting.seat));
  if (amount !== null) edit(betting, table, () => typedAmount(amount + chip));
  return amount !== null;
}

export function eraseKey(betting, table) {
  edit(betting, table, (text) => (table.bank === "none" ? "" : text.slice(0, -1)));
}

export function clearAmount(betting, table) {
  edit(betting, table, () => "");
}

export function repeatedBetting(table) {
  const betting = newBetting();
  const last = table.last_wagers;
  for (const [seat, bet] of Object.entries(last?.bets ?? {})) {
    if (seat in table.players) betting.bets[seat] = typedAmount(bet.amount.minor);
  }
  if (last?.cover) betting.covers[last.banker_seat] = typedAmount(last.cover.minor);
  betting.seat = table.turn?.seat ?? 1;
  return betting;
}

export function betsToLock(betting, table) {
  const banker = bankerSeat(betting, table);
  const bets = {};
  for (let seat = 1; seat <= table.seats; seat++) {
    const text = amountAt(betting, table, seat);
    if (text && seat !== banker) bets[seat] = table.bank === "none" ? null : text;
  }
  return { bets, banker_seat: banker, cover: betting.covers[banker] ?? "" };
}

function edit(betting, table, change) {
  const amounts = amountsFor(betting, table, betting.seat);
  amounts[betting.seat] = change(amounts[betting.seat] ?? "");
  betting.isFresh = false;
}

const amountsFor = (betting, table, seat) =>
  seat === bankerSeat(betting, table) ? betting.covers : betting.bets;
