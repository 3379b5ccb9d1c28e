// @ts-check
// What a correction changes, in words for the dealer to check and the pit boss to approve.

import { capital, holderName, moveText } from "../words.js";
import { amountText, parseAmount } from "./amounts.js";

/** @import { MoneyFormat } from "./amounts.js" */
/** @import { PlayerDifference } from "./api_types.js" */
/** @import { Correction } from "./state.js" */

/** @type {(format: MoneyFormat, correction: Correction) => string[]} */
export function changesInWords(format, { round, sheet, bets = {} }) {
  const { cards = {}, surrendered = [] } = round.outcome?.entry ?? {};
  return sheet.holders.flatMap((holder) => {
    const [was, now] = [cards[holder] ?? [], sheet.cards[holder]];
    const places = [...now.keys()].filter((at) => now[at] !== (was[at] ?? null));
    /** @param {typeof now} hand */
    const changed = (hand) => places.flatMap((at) => hand[at] ?? []).join(" ");
    const [bet, typed] = [round.wagers.bets[holder]?.amount.minor, bets[holder]];
    const surrenders = sheet.surrendered.includes(holder);
    const parts = [
      places.length > 0 &&
        [changed(now) || "no cards", changed(was)].filter(Boolean).join(", not "),
      typed && parseAmount(format, typed) !== bet && `bet ${typed}, not ${amountText(format, bet)}`,
      surrenders !== surrendered.includes(holder) && (surrenders ? "surrendered" : "played on"),
    ].filter(Boolean);
    return parts.length ? [`${capital(holderName(holder))}: ${parts.join("; ")}`] : [];
  });
}

/**
 * The earlier amendments behind a difference, which the cards alone would not explain.
 * @param {PlayerDifference} player
 */
export const earlierInWords = ({ adjusted, written_off }) =>
  Object.entries({ Adjusted: adjusted, "Written off": written_off })
    .filter(([, move]) => move.amount.minor)
    .map(([how, move]) => `${how} before: ${moveText(move)}`);

/**
 * A debt that this correction leaves as it was is not brought back by default.
 * @param {PlayerDifference} player
 */
export const staysWrittenOff = ({ move, written_off }) =>
  move.action === written_off.action && move.amount.minor === written_off.amount.minor;
