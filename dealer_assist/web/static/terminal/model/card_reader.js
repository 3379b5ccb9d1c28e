// Turns keys into cards: a rank and a suit, with 10 for T, and JK or JOKER for a joker.

import { JOKER, RANKS, SUITS } from "../words.js";

const SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const SPELLINGS = new Map([
  ["jk", JOKER],
  ["joker", JOKER],
]);
for (const rank of RANKS) {
  for (const suit of Object.keys(SUITS)) {
    for (const start of rank === "T" ? ["t", "10"] : [rank.toLowerCase()]) {
      SPELLINGS.set(start + suit, rank + suit).set(start + SIGNS[suit], rank + suit);
    }
  }
}

export const cardSpelled = (text) => SPELLINGS.get(text);

export const startsACard = (text) => [...SPELLINGS.keys()].some((each) => each.startsWith(text));

export const isCardKey = (key) =>
  startsACard(key) || key === "0" || Boolean(cardSpelled(`a${key}`));
