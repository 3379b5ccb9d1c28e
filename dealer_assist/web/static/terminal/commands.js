// Every command, once: its key, its words, when it applies and what it does. `when` and `run` are
// given the state. No key here is a rank or a suit.

import { store, sync } from "./app.js";
import { lockTerminal, relieveDealer, signOut } from "./dialogs/access.js";
import { amendBets } from "./dialogs/bets.js";
import * as corrections from "./dialogs/correction.js";
import { retypePayments, settleLate } from "./dialogs/late_entry.js";
import { showHelp, showMenu } from "./dialogs/menus.js";
import { showPointsCard } from "./dialogs/points_card.js";
import { signRequest, toggleCall } from "./dialogs/requests.js";
import * as review from "./dialogs/review.js";
import * as shoe from "./dialogs/shoe.js";
import * as events from "./dialogs/table_events.js";
import * as betting from "./model/betting.js";
import * as dealing from "./model/dealing.js";
import { doubts, unconfirmedFoul } from "./model/inspection.js";
import * as rearranging from "./model/rearranging.js";
import { goBack, isMispaid, shownRound, startCorrection, stepReplay } from "./model/recall.js";
import { toSign } from "./model/requests.js";
import * as sheets from "./model/sheet.js";
import { forgetReadings, phase, toggleSound, withCamera } from "./model/state.js";
import { BANK } from "./words.js";

const during =
  (...phases) =>
  (state) =>
    phases.includes(phase(state)) && !dealing.isRecording(state);

const always = (state) => Boolean(state.table);
const isBetting = during("betting");
const isEntering = during("entry", "correcting");
const isEditing = during("betting", "entry", "correcting");
const betweenRounds = during("betting", "result");
const inRound = during("dealing", "entry");
const atTable = during("betting", "dealing", "entry", "result");
const inReplay = during("replay");
const mayShuffle = (state) => atTable(state) && state.table.game.keeps_shoe;
const isAmendable = (state) =>
  during("replay", "result")(state) && Boolean(shownRound(state).outcome);
const isLateRound = (state) => isAmendable(state) && Boolean(shownRound(state).late);
const hasNamedBurn = (state) => atTable(state) && state.table.shoe.burned.length > 0;
const hasPointsCard = (state) => always(state) && Boolean(state.config.card);
const hasReadings = (state) => Object.keys(state.readings).length > 0;
const hasPlace = (state) =>
  isEntering(state) && dealing.activeSheet(state).cursor.position !== null;
const isSwapping = (state) => isEntering(state) && Boolean(dealing.activeSheet(state).lifted);
/** No key takes what the camera has changed before the dealer can have seen it. */
const isSeen = (state) => isEntering(state) && !isSwapping(state) && !state.camera.unseenChanges;
const mayEnterLate = (state) => inRound(state) || dealing.maySettleByHand(state);

const edit = (change, ...values) => store.apply(dealing.editSheet, change, ...values);

function goOn(state) {
  const { draft } = state;
  if (phase(state) === "betting") sync.record("bets", betting.betsToLock(state));
  else if (phase(state) === "correcting") corrections.reviewCorrection(state);
  else if (draft.isLate) settleLate(state);
  else if (doubts(state).length) events.settleDespite(state);
  else sync.record("settlement", { round: draft.number, entry: sheets.entryOf(draft.sheet) });
}

function undo(state) {
  if (isBetting(state)) store.apply(betting.eraseKey);
  else if (state.typed) store.apply(dealing.clearTyped);
  else edit(sheets.undo);
}

/** One step at a time: out of a half-typed card, a swap or a retyped hand, then off the screen. */
function back(state) {
  if (state.typed) store.apply(dealing.clearTyped);
  else if (isSwapping(state)) edit(rearranging.putDown);
  else if (isEntering(state) && (!state.correction || hasPlace(state))) carryOn(state);
  else store.apply(goBack);
}

function carryOn(state) {
  const { holder } = dealing.activeSheet(state).cursor;
  if (dealing.hasEveryCard(state)) edit(sheets.moveCursor, { holder, position: null });
  else edit(sheets.advance);
}

function toggleLateEntry(state) {
  store.apply(dealing.setLateEntry, dealing.maySettleByHand(state) || !state.draft.isLate);
  if (dealing.maySettleByHand(state)) sync.withdraw();
}

/**
 * @typedef {object} Command
 * @property {string} id
 * @property {string | null} key
 * @property {string} [cap] What its button shows in place of the key.
 * @property {string} [label]
 * @property {string} [help]
 * @property {boolean} [inMenu]
 * @property {(state: import("./model/state.js").State) => boolean} when
 * @property {(state: import("./model/state.js").State) => void} run
 */

/** @type {Command[]} */
export const COMMANDS = [
  {
    id: "go",
    key: " ",
    help: "Lock the bets, or confirm the round",
    // While cards are missing it does nothing, so that a space between cards is harmless.
    when: (state) => isBetting(state) || (isSeen(state) && dealing.hasEveryCard(state)),
    run: goOn,
  },
  {
    id: "all-set",
    key: "p",
    label: "Every player has set",
    help: "Every player has set",
    when: during("dealing"),
    run: () => store.apply(dealing.markAllSet),
  },
  {
    id: "accept",
    key: "p",
    label: "Accept",
    help: "Accept the camera's suggestion, if the picture shows that card",
    when: (state) => isSeen(state) && Boolean(dealing.suggestion(state)),
    run: (state) => store.apply(dealing.enterCard, dealing.suggestion(state).card),
  },
  {
    id: "live-view",
    key: null,
    when: always,
    run: ({ camera }) => store.apply(withCamera, { isEnlarged: !camera.isEnlarged }),
  },
  { id: "undo", key: "Backspace", label: "Undo", help: "Undo", when: isEditing, run: undo },
  {
    id: "clear",
    key: "Delete",
    label: "Clear",
    help: "Clear the chosen card or bet",
    when: isEditing,
    run: (state) => (isBetting(state) ? store.apply(betting.clearAmount) : edit(sheets.clearCard)),
  },
  {
    id: "insert",
    key: "n",
    label: "Insert",
    help: "Make room for a missed card: the rest move on",
    when: hasPlace,
    run: () => edit(rearranging.insertGap),
  },
  {
    id: "remove",
    key: "r",
    label: "Remove",
    help: "Remove a card: the rest move up",
    when: hasPlace,
    run: () => edit(rearranging.closeGap),
  },
  {
    id: "swap",
    key: "w",
    label: "Swap cards",
    help: "Swap a card: choose the other, and W again",
    when: hasPlace,
    run: () => edit(rearranging.swapCards),
  },
  {
    id: "swap-hands",
    key: null,
    cap: "WW",
    label: "Swap hands",
    help: "Move or swap a hand: choose the seat, and W",
    when: hasPlace,
    run: () => edit(rearranging.swapHands),
  },
  {
    id: "amend",
    key: "b",
    label: "Change bets",
    help: "Change the bets after the lock",
    when: inRound,
    run: amendBets,
  },
  {
    id: "repeat",
    key: "r",
    label: "Same bets",
    help: "The same bets as last round",
    when: (state) => betweenRounds(state) && Boolean(state.table.last_wagers),
    run: () => store.apply(betting.sameBets),
  },
  {
    id: "new",
    key: "n",
    label: "New bets",
    help: "New bets",
    when: betweenRounds,
    run: () => store.apply(betting.newBets),
  },
  {
    id: "foul",
    key: "f",
    label: "Confirm foul",
    help: "Confirm a foul",
    when: (state) => during("entry")(state) && Boolean(unconfirmedFoul(state)),
    run: (state) => edit(sheets.confirmFoul, unconfirmedFoul(state)),
  },
  {
    id: "surrender",
    key: "x",
    label: "Surrender",
    help: "Surrender; again if there are no cards to show",
    when: (state) => isEntering(state) && dealing.activeSheet(state).cursor.holder !== BANK,
    run: () => edit(sheets.cycleSurrender),
  },
  {
    id: "bank",
    key: "b",
    label: "Banks here",
    help: "The chosen seat takes the bank",
    when: (state) => isBetting(state) && state.table.turn?.seat === null,
    run: () => store.apply(betting.chooseBanker),
  },
  {
    id: "pass",
    key: "p",
    label: "Pass the bank",
    help: "The banker passes the bank",
    when: (state) => betweenRounds(state) && Boolean(state.table.turn?.seat),
    run: events.declineBank,
  },
  ...[
    ["player", "i", "Player joins or leaves", atTable, events.changePlayer],
    ["void", "v", "Void the round", inRound, events.voidRound],
    ["shuffle", "u", "Shuffle", mayShuffle, shoe.shuffleShoe],
    ["burn", "z", "Burn a card", atTable, shoe.burnCard],
    ["burn-amendment", null, "Correct a burn", hasNamedBurn, shoe.amendBurn],
    ["deck", "w", "Change the deck", betweenRounds, shoe.changeDeck],
    ["late", "e", "Late entry", mayEnterLate, toggleLateEntry],
    ["points-card", null, "House way card", hasPointsCard, showPointsCard],
    ["payments", "b", "Retype late payments", isLateRound, retypePayments],
    ["recall", "o", "Recall", atTable, review.recallRounds],
    ["call", null, "Call a pit boss", (state) => Boolean(state.table?.requests), toggleCall],
    ["sign", null, "Sign", (state) => toSign(state).length > 0, signRequest],
    ["relief", "g", "Dealer relief", always, relieveDealer],
    ["lock", "l", "Lock", always, lockTerminal],
    ["sound", "y", "Sound on or off", always, () => store.apply(toggleSound)],
    ["scanner", null, "Ask again: ace or queen", hasReadings, () => store.apply(forgetReadings)],
    ["sign-out", null, "Sign out", always, signOut],
  ].map(([id, key, label, when, run]) => ({
    id,
    key,
    label,
    help: key && label,
    when,
    run,
    inMenu: true,
  })),
  {
    id: "older",
    key: "ArrowLeft",
    label: "Older",
    when: (state) => inReplay(state) && state.replay.index < state.replay.rounds.length - 1,
    run: () => store.apply(stepReplay, 1),
  },
  {
    id: "newer",
    key: "ArrowRight",
    label: "Newer",
    when: (state) => inReplay(state) && state.replay.index > 0,
    run: () => store.apply(stepReplay, -1),
  },
  { id: "find", key: "f", label: "Find", when: inReplay, run: review.findRound },
  {
    id: "correct",
    key: "e",
    label: "Correct",
    help: "Correct the settled round on the screen",
    when: isAmendable,
    run: () => store.apply(startCorrection),
  },
  {
    id: "mispay",
    key: "x",
    label: "Mispay",
    help: "Put right a late entry's mispay",
    when: (state) => isAmendable(state) && isMispaid(shownRound(state)),
    run: corrections.correctMispay,
  },
  {
    id: "adjust",
    key: "p",
    label: "Adjust",
    when: (state) => inReplay(state) && isAmendable(state),
    run: (state) => review.adjustChips(shownRound(state)),
  },
  {
    id: "back",
    key: "Escape",
    label: "Back",
    help: "Back to the next open place, or to the table",
    when: during("entry", "correcting", "replay", "difference"),
    run: back,
  },
  {
    id: "cancel",
    key: null,
    label: "Cancel",
    when: during("correcting"),
    run: () => store.apply(goBack),
  },
  {
    id: "menu",
    key: "m",
    label: "Menu",
    help: "Menu",
    when: always,
    run: (state) => showMenu(state, COMMANDS),
  },
  {
    id: "help",
    key: "?",
    label: "Keys",
    help: "This list",
    when: always,
    run: () => showHelp(COMMANDS),
  },
];

/** @type {(id: string) => Command} */
export const command = (id) => COMMANDS.find((each) => each.id === id);
