// @ts-check
// Moving, turning and sizing marked areas. Places are ten-thousandths of the picture's sides.

/**
 * @typedef {[number, number]} Point
 * @typedef {{holder: number, hand: number, corners: Point[]}} Area
 * @typedef {(point: Point) => Point} Change
 */

export const WHOLE = 10_000;

/**
 * The starting areas, each replaced by any that was marked for the same hand.
 * @type {(start: Area[], marked: Area[]) => Area[]}
 */
export const fitted = (start, marked) =>
  start.map((area) => marked.find((it) => isSameHand(it, area)) ?? area);

/** @type {(one: Area, other: Area) => boolean} */
const isSameHand = (one, other) => one.holder === other.holder && one.hand === other.hand;

/** @type {(area: Area, chosen: Area, scope: string) => boolean} */
export const movesWith = (area, chosen, scope) =>
  scope === "all" || (scope === "hand" ? isSameHand(area, chosen) : area.holder === chosen.holder);

/** @type {(points: Point[]) => Point} */
export function middleOf(points) {
  const [x, y] = points.reduce((sum, point) => [sum[0] + point[0], sum[1] + point[1]]);
  return [x / points.length, y / points.length];
}

/** @type {(right: number, down: number) => Change} */
export const shift =
  (right, down) =>
  ([x, y]) => [x + right, y + down];

/**
 * The angle and length from one point to another, as they look in a picture of this shape.
 * @type {(from: Point, to: Point, aspect: number) => {angle: number, length: number}}
 */
export function bearing(from, to, aspect) {
  const [x, y] = [(to[0] - from[0]) * aspect, to[1] - from[1]];
  return { angle: Math.atan2(y, x), length: Math.hypot(x, y) };
}

/**
 * Turns clockwise and scales about a point, and widens along the angle `across`.
 * @param {Point} about
 * @param {number} aspect The picture's width over its height.
 * @param {{turn?: number, scale?: number, widen?: number, across?: number}} _
 * @returns {Change}
 */
export function reshape(about, aspect, { turn = 0, scale = 1, widen = 1, across = 0 }) {
  return (point) => {
    const { angle, length } = bearing(about, point, aspect);
    const along = length * scale * widen * Math.cos(angle - across);
    const aside = length * scale * Math.sin(angle - across);
    const [cos, sin] = [Math.cos(across + turn), Math.sin(across + turn)];
    return [about[0] + (along * cos - aside * sin) / aspect, about[1] + along * sin + aside * cos];
  };
}

/** @type {(point: Point) => Point} */
export const inPicture = (point) =>
  /** @type {Point} */ (point.map((each) => Math.min(Math.max(Math.round(each), 0), WHOLE)));

/**
 * As the server takes them. An area may hang over the picture's edge, and is cut off there.
 * @type {(areas: Area[]) => string}
 */
export const asField = (areas) =>
  JSON.stringify(areas.map((area) => ({ ...area, corners: area.corners.map(inPicture) })));
