// Every command, once: its key, its words, when it applies and what it does.
// No key here is a rank or a suit.

import {
  awaitsSettlement,
  editSheet,
  goOn,
  hasEveryCard,
  isFrozen,
  takesCards,
  toggleLateEntry,
  unconfirmedFoul,
} from "./dealing.js";
import { lockTerminal, relieveDealer, signOut } from "./dialogs/access.js";
import { showHelp, showMenu } from "./dialogs/menus.js";
import * as review from "./dialogs/review.js";
import * as events from "./dialogs/table_events.js";
import { clearAmount, eraseKey, newBetting, repeatedBetting } from "./model/betting.js";
import * as sheets from "./model/sheet.js";
import { activeSheet, alarm, inform, phase, state } from "./model/state.js";
import { BANK } from "./words.js";

const during =
  (...phases) =>
  () =>
    phases.includes(phase()) && !isFrozen();

const always = () => Boolean(state.table);
const isBetting = during("betting");
const isEditing = during("betting", "entry", "correcting");
const betweenRounds = during("betting", "result");
const inRound = during("dealing", "entry");
const atTable = during("betting", "dealing", "entry", "result");
const inReplay = during("replay");
const isAmendable = () => inReplay() && Boolean(review.replayedRound().outcome);

function startBetting(betting) {
  Object.assign(state, { betting, result: null });
}

function undo() {
  if (isBetting()) eraseKey(state.betting, state.table);
  else if (state.typed) state.typed = "";
  else editSheet(sheets.undo);
}

function goBack() {
  if (state.typed) state.typed = "";
  else state[{ correcting: "correction", replay: "replay", difference: "result" }[phase()]] = null;
}

function toggleSound() {
  state.hasSound = !state.hasSound;
  inform(`The sound is ${state.hasSound ? "on" : "off"}.`);
  alarm();
}

export const COMMANDS = [
  {
    id: "go",
    key: " ",
    help: "Go on: lock the bets, say that every player has set, confirm the round",
    when: () => during("betting", "dealing")() || (isEditing() && hasEveryCard()),
    run: goOn,
  },
  { id: "undo", key: "Backspace", label: "Undo", help: "Undo", when: isEditing, run: undo },
  {
    id: "clear",
    key: "Delete",
    label: "Clear",
    help: "Clear the chosen card or bet",
    when: isEditing,
    run: () =>
      isBetting() ? clearAmount(state.betting, state.table) : editSheet(sheets.clearCard),
  },
  {
    id: "repeat",
    key: "r",
    label: "Same bets",
    help: "The same bets as last round",
    when: () => betweenRounds() && Boolean(state.table.last_wagers),
    run: () => startBetting(repeatedBetting(state.table)),
  },
  {
    id: "new",
    key: "n",
    label: "New bets",
    help: "New bets",
    when: betweenRounds,
    run: () => startBetting(newBetting()),
  },
  {
    id: "foul",
    key: "f",
    label: "Confirm foul",
    help: "Confirm a foul",
    when: () => during("entry")() && Boolean(unconfirmedFoul()),
    run: () => editSheet((sheet) => sheets.confirmFoul(sheet, unconfirmedFoul())),
  },
  {
    id: "surrender",
    key: "x",
    label: "Surrender",
    help: "The seat surrenders; again if it has no cards to show",
    when: () => isEditing() && takesCards() && activeSheet().cursor.holder !== BANK,
    run: () => editSheet(sheets.cycleSurrender),
  },
  {
    id: "bank",
    key: "b",
    label: "Banks here",
    help: "The chosen seat takes the bank",
    when: () => isBetting() && state.table.turn?.seat === null,
    run: () => Object.assign(state.betting, { chosenBanker: state.betting.seat, isFresh: true }),
  },
  {
    id: "pass",
    key: "p",
    label: "Pass the bank",
    help: "The banker passes the bank",
    when: () => betweenRounds() && Boolean(state.table.turn?.seat),
    run: events.declineBank,
  },
  ...[
    ["player", "i", "Player joins or leaves", atTable, events.changePlayer],
    ["void", "v", "Void the round", inRound, events.voidRound],
    ["shuffle", "u", "Shuffle", () => atTable() && state.table.bank === "none", events.shuffleShoe],
    ["burn", "z", "Burn a card", atTable, events.burnCard],
    ["deck", "w", "Change the deck", betweenRounds, events.changeDeck],
    ["late", "e", "Late entry", () => inRound() || awaitsSettlement(), toggleLateEntry],
    ["recall", "o", "Recall", atTable, review.recallRounds],
    ["relief", "g", "Dealer relief", always, relieveDealer],
    ["lock", "l", "Lock", always, lockTerminal],
    ["sound", "y", "Sound on or off", always, toggleSound],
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
    when: () => inReplay() && state.replay.index < state.replay.rounds.length - 1,
    run: () => state.replay.index++,
  },
  {
    id: "newer",
    key: "ArrowRight",
    label: "Newer",
    when: () => inReplay() && state.replay.index > 0,
    run: () => state.replay.index--,
  },
  { id: "find", key: "f", label: "Find", when: inReplay, run: review.findRound },
  { id: "correct", key: "e", label: "Correct", when: isAmendable, run: review.startCorrection },
  {
    id: "adjust",
    key: "p",
    label: "Adjust",
    when: isAmendable,
    run: () => review.adjustChips(review.replayedRound()),
  },
  {
    id: "back",
    key: "Escape",
    label: "Back",
    help: "Back to the table",
    when: () => Boolean(state.typed) || during("correcting", "replay", "difference")(),
    run: goBack,
  },
  {
    id: "menu",
    key: "m",
    label: "Menu",
    help: "Menu",
    when: always,
    run: () => showMenu(COMMANDS),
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

export const command = (id) => COMMANDS.find((each) => each.id === id);
