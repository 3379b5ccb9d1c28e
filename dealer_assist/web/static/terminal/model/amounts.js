// Amounts stay text until the server reads them. Chips are added up here, in whole minor units.

import { config } from "../config.js";

export function typedAmount(minor) {
  const digits = String(minor).padStart(config.digits + 1, "0");
  const cut = digits.length - config.digits;
  const [whole, fraction] = [digits.slice(0, cut), digits.slice(cut)];
  return Number(fraction) ? whole + config.point + fraction : whole;
}

/** Null for text that only the server can read, such as an amount with group marks. */
export function plainAmount(text) {
  const [whole, fraction = "", ...more] = text.split(config.point);
  const isPlain =
    !more.length && /^\d*$/.test(whole + fraction) && fraction.length <= config.digits;
  return isPlain ? Number(whole + fraction.padEnd(config.digits, "0")) : null;
}
