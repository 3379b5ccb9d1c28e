// Keys, scans and taps.

import { store, sync } from "./app.js";
import { COMMANDS, command } from "./commands.js";
import { config } from "./config.js";
import { lockTerminal } from "./dialogs/access.js";
import { addChip, chooseSeat, stepSeat, typeAmount, withBetting } from "./model/betting.js";
import { cardSpelled, isCardKey, startsACard } from "./model/card_reader.js";
import * as dealing from "./model/dealing.js";
import { moveCursor, stepHolder, stepPlace } from "./model/sheet.js";
import { clearNotice, phase, warn } from "./model/state.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SCANNER_ENDINGS = ["Enter", "Tab"];
const SEPARATORS = [" ", ",", "-", "/"];
const BOUNCE_MS = 400;
const TOO_EARLY = {
  betting: "lock the bets first",
  dealing: "first confirm that every player has set",
};

/** Keys that came while the bets were on their way to the ledger. */
let typedAhead = [];
/** The start of what may prove to be a card scanned too early, and the bets before it. */
let stray = { text: "" };
let idleTimer;
/** Whether the last key finished a card, and the round in which spaces have come between cards. */
let isAfterCard = false;
let spacedRound = null;
let lastTappedCard = null;
let lastFoulKey = -BOUNCE_MS;

const TAPS = {
  command: (id) => command(id).when(store.state) && command(id).run(store.state),
  card: (card) => store.apply(dealing.enterCard, card),
  chip: (chip) => store.apply(addChip, Number(chip)),
  seat: (seat) => store.apply(chooseSeat, Number(seat)),
  place(place) {
    const [holder, position] = place.split(":").map(Number);
    store.apply(dealing.editSheet, moveCursor, { holder, position });
  },
};

export function listen() {
  document.addEventListener("keydown", onKeyDown);
  // Firefox clicks a focused button as Space comes up, even if its going down was cancelled.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !event.target.closest("dialog")) event.preventDefault();
  });
  document.addEventListener("click", onClick);
  document.addEventListener("pointerdown", noteActivity);
  store.subscribe(replayTypedAhead);
  noteActivity();
}

function noteActivity() {
  store.useThisTab();
  sync.noteInput();
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => store.isTabInUse() && lockTerminal(), config.idleSeconds * 1000);
}

function onClick({ target, detail }) {
  const button = target.closest("[data-tap]");
  const card = button?.dataset.tap === "card" ? button.dataset.value : null;
  // The second half of a double tap, on the same card or through a dialog that has just closed.
  const isBounce = card && detail > 1 && [card, null].includes(lastTappedCard);
  [lastTappedCard, isAfterCard] = [card, false];
  if (isBounce) return;
  if (!button || (dealing.isRecording(store.state) && button.dataset.tap !== "command")) return;
  button.closest("dialog")?.close();
  store.apply(clearNotice);
  TAPS[button.dataset.tap](button.dataset.value);
  sync.flush();
}

function onKeyDown(event) {
  noteActivity();
  const key = event.key?.length === 1 ? event.key.toLowerCase() : (event.key ?? "");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const dialogs = [...document.querySelectorAll("dialog[open]")];
  if (dialogs.length) {
    // Enter presses no button anywhere, since a scanner sends it after every card.
    if (key === "Enter" && event.target.localName === "button") event.preventDefault();
    const isOverlay = dialogs.every((dialog) => dialog.classList.contains("overlay"));
    if (!isOverlay || key.length > 1 || key === " ") return;
    for (const dialog of dialogs) dialog.close();
  }
  const isOurs = key.length === 1 || key in STEPS || COMMANDS.some((each) => each.key === key);
  if (!(isOurs || SCANNER_ENDINGS.includes(key)) || !store.state.table) return;
  event.preventDefault();
  if (event.repeat && !(key in STEPS)) return;
  if (key === command("foul").key) {
    // A doubled key would confirm the next seat's foul unseen.
    if (event.timeStamp - lastFoulKey < BOUNCE_MS) return;
    lastFoulKey = event.timeStamp;
  }
  press(key);
  sync.flush();
}

function press(key) {
  const { state } = store;
  if (state.pending?.action === "bets" && ([" ", "Backspace"].includes(key) || isCardKey(key))) {
    // With the server away the screen says to deal no cards, and nothing is kept to act later.
    if (state.isOnline) typedAhead.push(key);
    return;
  }
  if (key.length === 1 && !SEPARATORS.includes(key)) store.apply(clearNotice);
  const pressHere = dealing.takesCards(state) ? pressAmongCards : pressBeforeCards;
  if (!dealing.isRecording(state) && pressHere(key)) return;
  const match = COMMANDS.find((each) => each.key === key && each.when(state));
  if (match) {
    store.apply(clearNotice);
    match.run(store.state);
  }
}

function pressAmongCards(key) {
  if (isSeparatingSpace(key)) return true;
  if (key in STEPS) {
    const step = ["ArrowUp", "ArrowDown"].includes(key) ? stepHolder : stepPlace;
    store.apply(dealing.editSheet, step, STEPS[key]);
    return true;
  }
  const isCharacter = key.length === 1 && !SEPARATORS.includes(key);
  if (!isCharacter || !(store.state.typed || isCardKey(key))) return false;
  store.apply(dealing.typeCardKey, key);
  isAfterCard = !store.state.typed;
  return true;
}

/** Whoever puts a space after every card puts one after the last, and does not mean "confirm". */
function isSeparatingSpace(key) {
  const followsACard = isAfterCard;
  isAfterCard = false;
  if (key !== " " || !followsACard) return false;
  const round = (store.state.correction?.round ?? store.state.draft).number;
  if (!dealing.hasEveryCard(store.state)) spacedRound = round;
  return spacedRound === round;
}

function pressBeforeCards(key) {
  const endsAScan = stray.wasCard && [...SCANNER_ENDINGS, ...SEPARATORS].includes(key);
  if (catchStrayCard(key) || endsAScan) return true;
  if (phase(store.state) !== "betting") return false;
  const { has_fixed_stake } = store.state.table.game;
  if (key in STEPS || SCANNER_ENDINGS.includes(key)) store.apply(stepSeat, STEPS[key] ?? 1);
  else if (has_fixed_stake && /^\d$/.test(key)) store.apply(chooseSeat, Number(key));
  else if (!has_fixed_stake && /^[\d.,]$/.test(key)) store.apply(typeAmount, key);
  else return false;
  return true;
}

/** A five scanned before the bets are locked must not leave a 5 in somebody's bet. */
function catchStrayCard(key) {
  const text = stray.text + key;
  if (cardSpelled(text)) {
    store.apply(withBetting, stray.betting);
    stray = { text: "", wasCard: true };
    const advice = TOO_EARLY[phase(store.state)] ?? "no round is taking cards";
    store.apply(warn, `That card was not entered: ${advice}.`);
    return true;
  }
  if (stray.text && startsACard(text)) {
    stray.text = text;
    return text.startsWith("jo");
  }
  stray = { text: startsACard(key) ? key : "", betting: store.state.betting };
  return false;
}

function replayTypedAhead() {
  const { state } = store;
  if (state.pending || !typedAhead.length) return;
  const keys = phase(state) === "dealing" && !state.notice ? typedAhead : [];
  typedAhead = [];
  for (const key of keys) press(key);
}
