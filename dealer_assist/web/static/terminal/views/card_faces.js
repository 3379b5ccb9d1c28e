// The 53 faces, drawn once and reused. Suits are paths, so they look the same without any font.

import { h } from "../dom.js";
import { JOKER, RANKS, rankFace, SUITS } from "../words.js";

const STEM = "M0 2C0 7-1.5 8.5-4 10H4C1.5 8.5 0 7 0 2Z";
const SUIT_PATHS = {
  s: `M0-10C3-5 9.5-2 9.5 2.8A4.7 4.7 0 0 1 0 4A4.7 4.7 0 0 1-9.5 2.8C-9.5-2-3-5 0-10Z${STEM}`,
  h: "M0 9.5C-3 4.5-9.5 1-9.5-4.3A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4.3C9.5 1 3 4.5 0 9.5Z",
  d: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  c: "M-2.6-1.4A4.7 4.7 0 1 1 2.6-1.4A4.7 4.7 0 1 1 .7 3.8Q1 8 4 10H-4Q-1 8-.7 3.8A4.7 4.7 0 1 1-2.6-1.4Z",
};
const [RED, BLACK, GOLD, BLUE, SKIN] = ["#c4161c", "#15171a", "#d9a520", "#24478f", "#f6dcb8"];

const sides = (...rows) =>
  rows.flatMap((y) => [
    [-1, y],
    [1, y],
  ]);
const middle = (...rows) => rows.map((y) => [0, y]);
/** Pip positions from -1 to 1, across and down. */
const PIPS = {
  2: middle(-0.7, 0.7),
  3: middle(-1, 0, 1),
  4: sides(-0.8, 0.8),
  5: [...sides(-0.9, 0.9), ...middle(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...middle(-0.5)],
  8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  9: [...sides(-1, -0.33, 0.33, 1), ...middle(0)],
  T: [...sides(-1, -0.33, 0.33, 1), ...middle(-0.67, 0.67)],
};
const HEADWEAR = {
  K: ["M21 50L19 38L25 43L30 36L35 43L41 38L39 50Z", GOLD],
  Q: ["M21 50L20 42Q24 46 25 40Q28 45 30 38Q32 45 35 40Q36 46 40 42L39 50Z", GOLD],
  J: ["M19 51Q17 41 30 41Q38 41 46 36Q45 44 40 46L40 50Z", BLUE],
  [JOKER]: ["M21 51Q19 43 11 47Q15 35 26 43Q27 35 30 33Q33 35 34 43Q45 35 49 47Q41 43 39 51Z", RED],
};

const shape = (d, fill) => h("path", { d, fill, stroke: BLACK, "stroke-width": 0.6 });

const pip = (suit, x, y, size, isUpsideDown = false) =>
  h("use", {
    href: `#suit-${suit}`,
    transform: `translate(${x} ${y}) scale(${(isUpsideDown ? -size : size) / 20})`,
  });

const portrait = (rank, robe) => [
  h("rect", { x: 6, y: 33, width: 48, height: 46, rx: 2, fill: "#fbf0cf", stroke: GOLD }),
  shape(rank === "Q" ? "M21 49Q15 62 18 70H42Q45 62 39 49Z" : "M21 49L19 61H41L39 49Z", "#8a5a22"),
  shape("M10 79Q11 66 24 65H36Q49 66 50 79Z", robe),
  shape("M22 65L30 79L38 65Z", GOLD),
  shape("M22.5 49V57A7.5 8.5 0 0 0 37.5 57V49Z", SKIN),
  rank === "K" && shape("M22.5 58Q30 63 37.5 58Q37 68 30 71Q23 68 22.5 58Z", "#f2f2f2"),
  shape(...HEADWEAR[rank]),
  h("path", { d: "M26 54.5h2M32 54.5h2M28 60.5q2 1.2 4 0", fill: "none", stroke: BLACK }),
];

function centre(rank, suit, ink) {
  if (rank === "A") return pip(suit, 30, 56, 36);
  if (!(rank in PIPS)) return portrait(rank, ink === RED ? RED : BLUE);
  const size = PIPS[rank].length > 8 ? 11 : PIPS[rank].length > 2 ? 14 : 17;
  return PIPS[rank].map(([x, y]) => pip(suit, 30 + x * 14, 57 + y * 16.5, size, y > 0));
}

const face = (card, ink, ...marks) =>
  h(
    "g",
    { id: `card-${card}`, fill: ink, "font-weight": 700 },
    h("rect", { width: 60, height: 84, rx: 5, fill: "#fffefa" }),
    marks,
  );

function plainFace(rank, suit) {
  const ink = "hd".includes(suit) ? RED : BLACK;
  const squeeze = rank === "T" ? { textLength: 31, lengthAdjust: "spacingAndGlyphs", x: 2 } : {};
  const index = h("text", { x: 5, y: 28, "font-size": 32, ...squeeze }, rankFace(rank));
  return face(rank + suit, ink, centre(rank, suit, ink), index, pip(suit, 45, 16.5, 22));
}

export function cardFaces() {
  const word = { x: 4, y: 25, "font-size": 21, textLength: 52, lengthAdjust: "spacingAndGlyphs" };
  return h(
    "svg",
    { class: "sprites", "aria-hidden": "true" },
    h(
      "defs",
      {},
      Object.entries(SUIT_PATHS).map(([suit, d]) => h("path", { id: `suit-${suit}`, d })),
      RANKS.map((rank) => Object.keys(SUITS).map((suit) => plainFace(rank, suit))),
      face(JOKER, "#5b2a86", h("text", word, "JOKER"), portrait(JOKER, "#5b2a86")),
    ),
  );
}
