// What the dealer's keys and taps do in the course of a round.

import { reviewCorrection } from "./dialogs/review.js";
import { settleDespite, settleLate } from "./dialogs/table_events.js";
import { endsRound } from "./link/answers.js";
import { record, withdraw } from "./link/sync.js";
import { betsToLock, selectSeat, toggleSeat } from "./model/betting.js";
import { cardSpelled, startsACard } from "./model/card_reader.js";
import { doubts, editDraft, problems } from "./model/draft.js";
import * as sheets from "./model/sheet.js";
import { activeSheet, phase, state, warn } from "./model/state.js";

export const takesCards = () => ["entry", "correcting"].includes(phase());

/** What has been sent to the ledger stays as it is on the screen until the ledger answers. */
export const isFrozen = () =>
  endsRound(state.pending) || ["bets", "correction"].includes(state.pending?.action);

export const unconfirmedFoul = () => problems().find((problem) => problem.foulSeat)?.foulSeat;

export function editSheet(edit) {
  state.typed = "";
  if (state.correction) edit(state.correction.sheet);
  else editDraft(edit);
}

export function enterCard(card) {
  if (activeSheet().cursor.position === null) {
    state.typed = "";
    if (!state.correction) state.draft.surplus = card;
    warn(`${card} was not entered: every card is in. To change one, choose it first.`);
  } else {
    editSheet((sheet) => sheets.putCard(sheet, card));
  }
}

/** A second rank replaces the first. Any other stray key is refused, never taken as a command. */
export function typeCardKey(key) {
  const text = state.typed + key;
  if (cardSpelled(text)) enterCard(cardSpelled(text));
  else if (startsACard(text)) state.typed = text;
  else if (startsACard(key)) state.typed = key;
  else {
    state.typed = "";
    warn(`${text.toUpperCase()} is not a card. Type a rank, then a suit.`);
  }
}

export function chooseSeat(seat) {
  const choose = state.table.bank === "none" ? toggleSeat : selectSeat;
  choose(state.betting, state.table, seat);
}

/** A confirmation that the server has not answered may give way to settling the round by hand. */
export const awaitsSettlement = () =>
  !state.isOnline && phase() === "entry" && state.pending?.action === "settlement";

export function toggleLateEntry() {
  state.draft.isLate = awaitsSettlement() || !state.draft.isLate;
  if (awaitsSettlement()) withdraw();
}

export function goOn() {
  const steps = {
    betting: lockBets,
    dealing: takeCards,
    entry: confirm,
    correcting: reviewCorrection,
  };
  steps[phase()]();
}

const lockBets = () => record("bets", betsToLock(state.betting, state.table));

function takeCards() {
  state.draft.allSet = true;
}

/** While cards are missing this does nothing, so that a space between cards is harmless. */
export const hasEveryCard = () => !state.typed && sheets.openPlaces(activeSheet()) === 0;

function confirm() {
  const { number, sheet, isLate } = state.draft;
  if (isLate) settleLate();
  else if (doubts().length) settleDespite(doubts());
  else record("settlement", { round: number, entry: sheets.entryOf(sheet) });
}
