// @ts-check
// Amounts stay text until the server reads them. Chips are added up here, in whole minor units.

/** @typedef {Readonly<{digits: number, point: string}>} MoneyFormat */

/**
 * An amount as a dealer would type it: 250 is "2.50", and 1000 is "10".
 * @type {(format: MoneyFormat, minor: number) => string}
 */
export function amountText({ digits, point }, minor) {
  const text = String(minor).padStart(digits + 1, "0");
  const cut = text.length - digits;
  const [whole, fraction] = [text.slice(0, cut), text.slice(cut)];
  return Number(fraction) ? whole + point + fraction : whole;
}

/**
 * Null for text that only the server can read, such as an amount with group marks.
 * @type {(format: MoneyFormat, text: string) => number | null}
 */
export function parseAmount({ digits, point }, text) {
  const [whole, fraction = "", ...more] = text.split(point);
  const isPlain = !more.length && /^\d*$/.test(whole + fraction) && fraction.length <= digits;
  return isPlain ? Number(whole + fraction.padEnd(digits, "0")) : null;
}
