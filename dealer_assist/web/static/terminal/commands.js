// Every command, once: its key, its words, when it applies and what it does. `when` and `run` are
// given the state. No key here is a rank or a suit.

import { store, sync } from "./app.js";
import { lockTerminal, relieveDealer, signOut } from "./dialogs/access.js";
import { showHelp, showMenu } from "./dialogs/menus.js";
import * as review from "./dialogs/review.js";
import * as events from "./dialogs/table_events.js";
import * as betting from "./model/betting.js";
import * as dealing from "./model/dealing.js";
import { doubts, unconfirmedFoul } from "./model/inspection.js";
import { goBack, replayedRound, startCorrection, stepReplay } from "./model/recall.js";
import * as sheets from "./model/sheet.js";
import { phase, toggleSound } from "./model/state.js";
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
const isAmendable = (state) => inReplay(state) && Boolean(replayedRound(state).outcome);
const mayEnterLate = (state) => inRound(state) || dealing.maySettleByHand(state);

const edit = (change, ...values) => store.apply(dealing.editSheet, change, ...values);

function goOn(state) {
  const { draft } = state;
  if (phase(state) === "betting") sync.record("bets", betting.betsToLock(state));
  else if (phase(state) === "dealing") store.apply(dealing.markAllSet);
  else if (phase(state) === "correcting") review.reviewCorrection(state);
  else if (draft.isLate) events.settleLate(state);
  else if (doubts(state).length) events.settleDespite(state);
  else sync.record("settlement", { round: draft.number, entry: sheets.entryOf(draft.sheet) });
}

function undo(state) {
  if (isBetting(state)) store.apply(betting.eraseKey);
  else if (state.typed) store.apply(dealing.clearTyped);
  else edit(sheets.undo);
}

function toggleLateEntry(state) {
  store.apply(dealing.setLateEntry, dealing.maySettleByHand(state) || !state.draft.isLate);
  if (dealing.maySettleByHand(state)) sync.withdraw();
}

export const COMMANDS = [
  {
    id: "go",
    key: " ",
    help: "Go on: lock the bets, say that every player has set, confirm the round",
    // While cards are missing it does nothing, so that a space between cards is harmless.
    when: (state) =>
      during("betting", "dealing")(state) || (isEditing(state) && dealing.hasEveryCard(state)),
    run: goOn,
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
    help: "The seat surrenders; again if it has no cards to show",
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
    ["shuffle", "u", "Shuffle", mayShuffle, events.shuffleShoe],
    ["burn", "z", "Burn a card", atTable, events.burnCard],
    ["deck", "w", "Change the deck", betweenRounds, events.changeDeck],
    ["late", "e", "Late entry", mayEnterLate, toggleLateEntry],
    ["recall", "o", "Recall", atTable, review.recallRounds],
    ["relief", "g", "Dealer relief", always, relieveDealer],
    ["lock", "l", "Lock", always, lockTerminal],
    ["sound", "y", "Sound on or off", always, () => store.apply(toggleSound)],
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
    when: isAmendable,
    run: () => store.apply(startCorrection),
  },
  {
    id: "adjust",
    key: "p",
    label: "Adjust",
    when: isAmendable,
    run: (state) => review.adjustChips(replayedRound(state)),
  },
  {
    id: "back",
    key: "Escape",
    label: "Back",
    help: "Back to the table",
    when: (state) => Boolean(state.typed) || during("correcting", "replay", "difference")(state),
    run: (state) => store.apply(state.typed ? dealing.clearTyped : goBack),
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

export const command = (id) => COMMANDS.find((each) => each.id === id);
