// @ts-check
// An amendment of the open round's bets: what is sent, and what it changes in words.

import { amountText, parseAmount } from "./amounts.js";
import { rowMoves, seatMoves } from "./reseating.js";
import { entryOf, isEmpty } from "./sheet.js";

/** @import { Money, OpenRound } from "./api_types.js" */
/** @import { InRound } from "./state.js" */

/**
 * @typedef {Readonly<{
 *   bets: Readonly<Record<number, string | null>>,
 *   banker_seat: number | null,
 *   cover: string,
 * }>} TypedWagers With a fixed stake each bet is null.
 */

/**
 * @param {InRound} state
 * @param {TypedWagers} typed
 */
export function planAmendment({ config, table, draft }, typed) {
  const { wagers } = /** @type {OpenRound} */ (table.round);
  const [before, after] = [wagers.bets, typed.bets].map((bets) => Object.keys(bets).map(Number));
  /** @type {(from: number, to: number) => boolean} */
  function isSameBet(from, to) {
    const text = typed.bets[to];
    return text === null || parseAmount(config, text) === wagers.bets[from].amount.minor;
  }
  const isSameRow =
    before.length === after.length && before.every((seat, at) => isSameBet(seat, after[at]));
  // Equal bets do not show which moved. With no cards at the emptied seat, only that one did.
  const othersStay = before.every((seat) =>
    seat in typed.bets ? isSameBet(seat, seat) : isEmpty(draft.sheet, seat),
  );
  const betMoves = (isSameRow && !othersStay ? rowMoves : seatMoves)(before, after);
  // A camera above the table has seen where the cards lie, whichever seats the bets were keyed at.
  const isSeenInPlace =
    table.camera?.mode !== "one-seat" &&
    Object.keys(betMoves).some((seat) => draft.reads?.[+seat]?.some(({ card }) => card));
  const moves = isSeenInPlace ? {} : betMoves;

  /** @type {(name: string, was: Money, text: string | null) => string | false} */
  const amountChange = (name, was, text) =>
    text !== null &&
    parseAmount(config, text) !== was.minor &&
    `${name}: ${text}, not ${amountText(config, was.minor)}`;

  /** @param {number} seat */
  function betChange(seat) {
    const [was, text] = [wagers.bets[seat], typed.bets[seat]];
    if (!was) return `Seat ${seat}: ${text === null ? "plays" : `a new bet of ${text}`}`;
    const cards = draft.sheet.cards[seat].filter(Boolean).join(" ");
    const fate = seat in moves ? `go to seat ${moves[seat]}` : `(${cards}) come off`;
    if (!(seat in typed.bets)) return `Seat ${seat}: no bet${cards && `, and its cards ${fate}`}`;
    const change = amountChange(`Seat ${seat}`, was.amount, text);
    if (!(cards && seat in moves)) return change;
    return `${change ? `${change}, and` : `Seat ${seat}:`} its cards ${fate}`;
  }

  const lines = [
    ...[...new Set([...before, ...after])].sort().map(betChange),
    typed.banker_seat !== wagers.banker_seat &&
      `Banker: seat ${typed.banker_seat}, not ${wagers.banker_seat}`,
    wagers.cover && amountChange("Cover", wagers.cover, typed.cover),
  ].filter((line) => typeof line === "string");
  const body = { ...typed, round: draft.number, entry: entryOf(draft.sheet) };
  return { body, lines, seatMoves: moves };
}
