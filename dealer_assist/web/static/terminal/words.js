// Wording that several parts of the screen share.

export const BANK = 0;

export const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
export const RANKS = [..."23456789TJQKA"];
export const JOKER = "Jk";

const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

export const VOID_CAUSES = {
  misdeal: "Wrong number of cards dealt",
  "shoe-fault": "Shuffler or shoe fault",
  "foreign-card": "A card that cannot be in the deck",
  "deck-short": "Deck short",
  "exposed-card": "Card exposed in the deal",
  other: "Another reason",
};

/** @param {number} count */
export const seatNumbers = (count) => Array.from({ length: count }, (_, index) => index + 1);

export const rankFace = (rank) => (rank === "T" ? "10" : rank);

export const cardName = (card) =>
  card === JOKER ? "joker" : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;

export const holderName = (holder) => (Number(holder) === BANK ? "the bank" : `seat ${holder}`);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capital(text) + (/[.?…]$/.test(text) ? "" : ".");

export const moveText = (move) => `${move.action} ${move.amount.text}`;

export const carryText = (carry) =>
  Object.entries(carry)
    .map(([name, amount]) => `${name} ${amount.text}`)
    .join(", ");
