// @ts-check
// Amounts stay text until the server reads them. Chips are added up here, in whole minor units.

/** @typedef {Readonly<{digits: number, point: string, group: string, layout?: string}>} MoneyFormat */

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
 * The figure of an amount written just as the server prints it. Other text is left as it is.
 * @type {(layout: string, text: string) => string}
 */
function withoutCurrency(layout, text) {
  const [frame, plain] = [layout, text].map((each) =>
    each.replace(/[\u200b\u200e]/g, "").replace(/\s/g, " "),
  );
  const [before, after] = frame.split("#");
  const figure = plain.slice(before.length, plain.length - after.length);
  return plain === before + figure + after && /^\d(.*\d)?$/.test(figure) ? figure : text;
}

/**
 * Takes out group marks that stand where thousands or lakhs put them: the locale's own, spaces and
 * apostrophes. Any other text is left as typed, for the server to read or refuse.
 * @type {(format: MoneyFormat, text: string) => string}
 */
export function plainAmount({ point, group, layout = "#" }, text) {
  const [whole, ...fraction] = withoutCurrency(layout, text.trim()).split(point);
  const marked = whole.replaceAll(group, " ").replace(/[\s'’]/g, " ");
  const isGrouped = /^[1-9](\d{0,2}( \d{3})+|\d?( \d\d)+ \d{3})$/.test(marked);
  return [isGrouped ? marked.replaceAll(" ", "") : whole, ...fraction].join(point);
}

/**
 * Null for text that is not plainly an amount.
 * @type {(format: MoneyFormat, text: string) => number | null}
 */
export function parseAmount(format, text) {
  const { digits, point } = format;
  const [whole, fraction = "", ...more] = plainAmount(format, text).split(point);
  const isPlain = !more.length && /^\d*$/.test(whole + fraction) && fraction.length <= digits;
  return isPlain ? Number(whole + fraction.padEnd(digits, "0")) : null;
}

/**
 * Null for text that is not plainly a whole number.
 * @type {(format: MoneyFormat, text: string) => number | null}
 */
export function parseCount(format, text) {
  const plain = plainAmount({ ...format, layout: "#" }, text);
  return /^\d*$/.test(plain) ? Number(plain) : null;
}

/**
 * A total as the server prints it. The browser's own locale data may differ from the server's.
 * @type {(format: MoneyFormat & {lakhs: boolean, layout: string}, minor: number) => string}
 */
export function moneyText({ digits, point, group, lakhs, layout }, minor) {
  const text = String(minor).padStart(digits + 1, "0");
  const cut = text.length - digits;
  const gaps = lakhs ? /\B(?=(\d\d)*\d{3}$)/g : /\B(?=(\d{3})+$)/g;
  const figure = text.slice(0, cut).replace(gaps, group) + (digits ? point + text.slice(cut) : "");
  return layout.replace("#", figure);
}
