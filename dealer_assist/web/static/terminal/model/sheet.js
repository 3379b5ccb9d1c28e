// A round's cards as they are entered. It knows where the next card goes, and no rule of any game.

const UNDO_STEPS = 100;

/** `entry` is the server's form of the cards. A null position means that no place is open. */
export function newSheet(holders, layout, entry) {
  const size = layout.reduce((sum, cards) => sum + cards);
  const places = (holder) =>
    Array.from({ length: size }, (_, at) => entry.cards[holder]?.[at] ?? null);
  const sheet = {
    holders,
    size,
    cards: Object.fromEntries(holders.map((holder) => [holder, places(holder)])),
    surrendered: [...entry.surrendered],
    confirmedFouls: [...entry.confirmed_fouls],
    unseen: [],
    cursor: { holder: holders[0], position: 0 },
    history: [],
  };
  advance(sheet);
  return sheet;
}

export function entryOf(sheet) {
  const { cards, surrendered, confirmedFouls } = sheet;
  return structuredClone({ cards, surrendered, confirmed_fouls: confirmedFouls });
}

export const isComplete = (sheet, holder) => sheet.cards[holder].every(Boolean);

export const isEmpty = (sheet, holder) => !sheet.cards[holder].some(Boolean);

export const openPlaces = (sheet) =>
  allPlaces(sheet).filter((place) => isOpen(sheet, place)).length;

export function putCard(sheet, card) {
  setCard(sheet, card);
  advance(sheet);
}

export function clearCard(sheet) {
  if (sheet.cards[sheet.cursor.holder][sheet.cursor.position]) setCard(sheet, null);
}

/** With no history, as on a terminal that took the round over, the last card comes off. */
export function undo(sheet) {
  if (sheet.history.length) {
    Object.assign(sheet, sheet.history.pop());
    return;
  }
  const last = allPlaces(sheet).findLast(({ holder, position }) => sheet.cards[holder][position]);
  if (last) {
    sheet.cursor = last;
    setCard(sheet, null);
    sheet.history = [];
  }
}

/** Playing, then surrendered, then (for an empty seat) surrendered with no cards to show. */
export function cycleSurrender(sheet) {
  const { holder } = sheet.cursor;
  remember(sheet);
  if (!sheet.surrendered.includes(holder)) {
    sheet.surrendered.push(holder);
  } else if (isEmpty(sheet, holder) && !sheet.unseen.includes(holder)) {
    sheet.unseen.push(holder);
    advance(sheet);
  } else {
    sheet.surrendered = without(sheet.surrendered, holder);
    sheet.unseen = without(sheet.unseen, holder);
    if (!isComplete(sheet, holder)) goToHolder(sheet, holder);
  }
}

export function confirmFoul(sheet, seat) {
  remember(sheet);
  sheet.confirmedFouls.push(seat);
}

export function stepPlace(sheet, step) {
  const { holder, position } = sheet.cursor;
  if (position === null) {
    sheet.cursor = { holder, position: step > 0 ? 0 : sheet.size - 1 };
    return;
  }
  const places = allPlaces(sheet);
  sheet.cursor = places.at((cursorIndex(sheet) + step) % places.length);
}

export function stepHolder(sheet, step) {
  const index = sheet.holders.indexOf(sheet.cursor.holder);
  goToHolder(sheet, sheet.holders.at((index + step) % sheet.holders.length));
}

function goToHolder(sheet, holder) {
  sheet.cursor = { holder, position: Math.max(0, sheet.cards[holder].indexOf(null)) };
}

function setCard(sheet, card) {
  const { holder, position } = sheet.cursor;
  remember(sheet);
  sheet.cards[holder][position] = card;
  // Both were said of other cards.
  sheet.confirmedFouls = without(sheet.confirmedFouls, holder);
  sheet.unseen = without(sheet.unseen, holder);
}

/** To the next open place, finishing this hand before any other. */
function advance(sheet) {
  const { holder } = sheet.cursor;
  const [places, index] = [allPlaces(sheet), cursorIndex(sheet)];
  const open = [...places.slice(index), ...places.slice(0, index)].filter((at) =>
    isOpen(sheet, at),
  );
  sheet.cursor = open.find((at) => at.holder === holder) ?? open[0] ?? { holder, position: null };
}

function remember(sheet) {
  const { cards, surrendered, confirmedFouls, unseen, cursor } = sheet;
  sheet.history.push(structuredClone({ cards, surrendered, confirmedFouls, unseen, cursor }));
  sheet.history = sheet.history.slice(-UNDO_STEPS);
}

const allPlaces = (sheet) =>
  sheet.holders.flatMap((holder) =>
    sheet.cards[holder].map((_, position) => ({ holder, position })),
  );

const cursorIndex = ({ holders, size, cursor }) =>
  holders.indexOf(cursor.holder) * size + (cursor.position ?? 0);

const isOpen = (sheet, { holder, position }) =>
  !sheet.cards[holder][position] && !sheet.unseen.includes(holder);

const without = (list, item) => list.filter((each) => each !== item);
