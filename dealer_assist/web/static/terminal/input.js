// Keys, scans and taps.

import { COMMANDS, command } from "./commands.js";
import { config } from "./config.js";
import {
  chooseSeat,
  editSheet,
  enterCard,
  hasEveryCard,
  isFrozen,
  takesCards,
  typeCardKey,
} from "./dealing.js";
import { lockTerminal } from "./dialogs/access.js";
import { noteInput, wake } from "./link/sync.js";
import { addChip, selectSeat, typeAmount } from "./model/betting.js";
import { cardSpelled, isCardKey, startsACard } from "./model/card_reader.js";
import { stepHolder, stepPlace } from "./model/sheet.js";
import { changed, isTabInUse, onChange, phase, state, useThisTab, warn } from "./model/state.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SCANNER_ENDINGS = ["Enter", "Tab"];
const SEPARATORS = [" ", ",", "-", "/"];
const BOUNCE_MS = 400;
const TOO_EARLY = {
  betting: "That card was not entered: lock the bets first.",
  dealing: "That card was not entered: first confirm that every player has set.",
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
  command: (id) => command(id).when() && command(id).run(),
  card: enterCard,
  chip: (chip) =>
    addChip(state.betting, state.table, Number(chip)) ||
    warn("A chip cannot be added to that amount. Clear it, or type it in plain digits."),
  seat: (seat) => chooseSeat(Number(seat)),
  place(place) {
    const [holder, position] = place.split(":").map(Number);
    editSheet((sheet) => Object.assign(sheet, { cursor: { holder, position } }));
  },
};

export function listen() {
  document.addEventListener("keydown", onKeyDown);
  // Firefox clicks a focused button as Space comes up, even if its going down was cancelled.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !event.target.closest("dialog")) event.preventDefault();
  });
  document.addEventListener("click", onClick);
  document.addEventListener("pointerdown", stayAwake);
  onChange(replayTypedAhead);
  stayAwake();
}

function stayAwake() {
  useThisTab();
  noteInput();
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => isTabInUse() && lockTerminal(), config.idleSeconds * 1000);
}

function onClick({ target, detail }) {
  const button = target.closest("[data-tap]");
  const card = button?.dataset.tap === "card" ? button.dataset.value : null;
  // The second half of a double tap, on the same card or through a dialog that has just closed.
  const isBounce = card && detail > 1 && [card, null].includes(lastTappedCard);
  [lastTappedCard, isAfterCard] = [card, false];
  if (isBounce) return;
  if (!button || (isFrozen() && button.dataset.tap !== "command")) return;
  button.closest("dialog")?.close();
  state.notice = null;
  TAPS[button.dataset.tap](button.dataset.value);
  changed();
  wake();
}

function onKeyDown(event) {
  stayAwake();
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
  if (!(isOurs || SCANNER_ENDINGS.includes(key)) || !state.table) return;
  event.preventDefault();
  if (event.repeat && !(key in STEPS)) return;
  if (key === command("foul").key) {
    // A doubled key would confirm the next seat's foul unseen.
    if (event.timeStamp - lastFoulKey < BOUNCE_MS) return;
    lastFoulKey = event.timeStamp;
  }
  press(key);
  changed();
  wake();
}

function press(key) {
  if (state.pending?.action === "bets" && ([" ", "Backspace"].includes(key) || isCardKey(key))) {
    // With the server away the screen says to deal no cards, and nothing is kept to act later.
    if (state.isOnline) typedAhead.push(key);
    return;
  }
  if (key.length === 1 && !SEPARATORS.includes(key)) state.notice = null;
  if (!isFrozen() && (takesCards() ? pressAmongCards(key) : pressBeforeCards(key))) return;
  const match = COMMANDS.find((each) => each.key === key && each.when());
  if (match) {
    state.notice = null;
    match.run();
  }
}

function pressAmongCards(key) {
  if (isSeparatingSpace(key)) return true;
  if (key in STEPS) {
    const step = ["ArrowUp", "ArrowDown"].includes(key) ? stepHolder : stepPlace;
    editSheet((sheet) => step(sheet, STEPS[key]));
    return true;
  }
  const isCharacter = key.length === 1 && !SEPARATORS.includes(key);
  if (!isCharacter || !(state.typed || isCardKey(key))) return false;
  typeCardKey(key);
  isAfterCard = !state.typed;
  return true;
}

/** Whoever puts a space after every card puts one after the last, and does not mean "confirm". */
function isSeparatingSpace(key) {
  const followsACard = isAfterCard;
  isAfterCard = false;
  if (key !== " " || !followsACard) return false;
  const round = (state.correction?.round ?? state.draft).number;
  if (!hasEveryCard()) spacedRound = round;
  return spacedRound === round;
}

function pressBeforeCards(key) {
  const endsAScan = stray.wasCard && [...SCANNER_ENDINGS, ...SEPARATORS].includes(key);
  if (catchStrayCard(key) || endsAScan) return true;
  if (phase() !== "betting") return false;
  const { betting, table } = state;
  if (key in STEPS || SCANNER_ENDINGS.includes(key)) {
    selectSeat(betting, table, betting.seat + (STEPS[key] ?? 1));
  } else if (table.bank === "none" && /^\d$/.test(key)) chooseSeat(Number(key));
  else if (table.bank !== "none" && /^[\d.,]$/.test(key)) typeAmount(betting, table, key);
  else return false;
  return true;
}

/** A five scanned before the bets are locked must not leave a 5 in somebody's bet. */
function catchStrayCard(key) {
  const text = stray.text + key;
  if (cardSpelled(text)) {
    state.betting = stray.betting;
    stray = { text: "", wasCard: true };
    warn(TOO_EARLY[phase()] ?? "That card was not entered: no round is taking cards.");
    return true;
  }
  if (stray.text && startsACard(text)) {
    stray.text = text;
    return text.startsWith("jo");
  }
  stray = { text: startsACard(key) ? key : "", betting: structuredClone(state.betting) };
  return false;
}

function replayTypedAhead() {
  if (state.pending || !typedAhead.length) return;
  const keys = phase() === "dealing" && !state.notice ? typedAhead : [];
  typedAhead = [];
  for (const key of keys) press(key);
}
