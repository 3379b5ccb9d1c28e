// Key events as browsers report them, written "code=key", with any modifiers in front.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createKeyQueue } from "#terminal/input/crossed_keys.js";
import { readKey } from "#terminal/input/layouts.js";
import { settle } from "./support.js";

const KRONOR = { digits: 2, point: "," };

function strokes(events, format = KRONOR) {
  let before = "";
  return events.split(" ").flatMap((text) => {
    const [, held, code, key] = text.match(/^((?:\w+\+)*)(\w*)=(.*)$/);
    const has = (name) => held.includes(`${name}+`);
    const modifiers = { ctrlKey: has("Control"), altKey: has("Alt"), metaKey: has("Meta") };
    const stroke = readKey({ code, key, ...modifiers, getModifierState: has }, format, before);
    if (stroke) before = key;
    return stroke ?? [];
  });
}

const read = (events, format) =>
  strokes(events, format)
    .map(({ key, byPosition }) => (byPosition ? `[${key}${byPosition}]` : key))
    .join("");

const TOP_ROW = (keys) => [...keys].map((key, at) => `Digit${(at + 1) % 10}=${key}`).join(" ");

const LAYOUTS = {
  Swedish: [
    ["a card by hand", "KeyA=a KeyS=s", "as"],
    ["a scan", "ShiftLeft=Shift Shift+KeyQ=Q KeyH=h Enter=Enter", "qhEnter"],
    ["Caps Lock", "CapsLock=CapsLock KeyT=T KeyD=D", "td"],
    ["the top row with Shift", TOP_ROW('!"#¤%&/()='), "123456/890"],
    ["its own letters", "BracketLeft=å Quote=ä Semicolon=ö", "åäö"],
    ["a no-break space", "Digit1=1 AltGraph+Space=\u00a0 Digit0=0", "1 0"],
    ["a Mac's no-break space", "Alt+Space=\u00a0", " "],
    ["AltGr on Windows", "Control+Alt+AltGraph+Digit2=@ Control+Alt+AltGraph+KeyE=€", "@€"],
    ["a dead key", "Equal=Dead", ""],
    ["help", "Shift+Minus=?", "?"],
  ],
  German: [
    ["Z and Y by their letters", "KeyY=z KeyZ=y", "zy"],
    ["the top row with Shift", TOP_ROW('!"§$%&/()='), "123456/890"],
    ["AltGr and Q is no queen", "AltGraph+KeyQ=@", "@"],
    ["a US scanner's hyphen is no card", "Minus=ß", "ß"],
    ["the Swiss apostrophe", "Digit1=1 Minus=' Digit0=0", "1'0"],
  ],
  French: [
    ["the top row", TOP_ROW("&é\"'(-è_çà"), "1234567890"],
    ["the top row with Shift", TOP_ROW("1234567890"), "1234567890"],
    ["Caps Lock on Linux", TOP_ROW("&É\"'(-È_ÇÀ"), "1234567890"],
    ["the Belgian top row", TOP_ROW("&é\"'(§è!çà"), "1234567890"],
    ["an apostrophe among shifted digits", "Shift+Digit1=1 Digit4=' Shift+Digit0=0", "1'0"],
    ["a narrow no-break space", "AltGraph+Shift+Space=\u202f", " "],
    ["A and Q, which may be either", "KeyQ=a Shift+KeyA=Q", "[aq][qa]"],
    ["commands by their letters", "KeyZ=w KeyW=z Semicolon=m KeyM=, Shift+KeyM=?", "wzm,?"],
  ],
  Russian: [
    ["ranks", "KeyT=е KeyJ=о KeyQ=й KeyK=л KeyA=ф", "tjqka"],
    ["suits with Shift or Caps Lock", "KeyS=Ы KeyH=Р KeyD=В KeyC=С", "shdc"],
    ["commands", "KeyR=к KeyN=т KeyP=з Shift+Digit7=?", "rnp?"],
    ["marks, its own and a US scanner's", "Slash=. Shift+Slash=, Comma=б Period=ю", ".,,."],
    ["a letter with no Latin twin", "Semicolon=ж", "ж"],
  ],
  "any layout": [
    ["the number pad", "Numpad2=2 NumpadDecimal=. Numpad5=5 NumpadEnter=Enter", "2,5Enter"],
    ["Num Lock off", "Numpad2=ArrowDown NumpadDecimal=Delete Numpad5=Clear", "2,5"],
    ["the browser's shortcuts", "Control+KeyR=r Meta+KeyL=l Alt+Digit1=1 Control+KeyR=к", ""],
    ["a keyboard on the screen", "=A =♠ =５", "a♠5"],
  ],
};

for (const [layout, cases] of Object.entries(LAYOUTS)) {
  for (const [name, events, keys] of cases) {
    test(`${layout}: ${name}`, () => assert.equal(read(events), keys));
  }
}

test("the number pad's mark is left alone where it could begin a group", () => {
  assert.equal(read("NumpadDecimal=,", { digits: 3, point: "." }), ",");
});

function openQueue(readings = {}) {
  const [keys, timers, questions] = [[], [], []];
  const queue = createKeyQueue({
    after: (_, then) => timers.push(then),
    known: (burst) => readings[burst],
    ask: (burst) => new Promise((give) => questions.push({ burst, give })),
    deliver: (key) => keys.push(key),
  });
  return {
    questions,
    delivered: () => keys.join(""),
    send: (events) => strokes(events).map(queue.push),
    pause: () => timers.splice(0).map((then) => then()),
  };
}

test("on AZERTY a key on its own is read by its letter, even beside a US scanner", () => {
  const { send, pause, delivered, questions } = openQueue({ ended: "position" });
  send("KeyQ=a");
  pause();
  send("KeyS=s KeyA=Q KeyH=h Enter=Enter");
  assert.deepEqual([delivered(), questions], ["asahEnter", []]);
});

test("the first scan that may be an ace or a queen is asked about, and later keys wait", async () => {
  const { send, pause, delivered, questions } = openQueue({ open: "letter" });
  send("KeyK=K KeyD=d KeyA=Q KeyS=s KeyQ=A KeyS=s Tab=Tab Digit5=( KeyC=c");
  pause();
  assert.deepEqual([delivered(), questions.map((each) => each.burst)], ["kd", ["ended"]]);
  questions[0].give("position");
  await settle();
  assert.equal(delivered(), "kdasqsTab5c");
});

test("a burst with no ending is asked about too, and with no answer it is not entered", async () => {
  const { send, pause, delivered, questions } = openQueue({ ended: "letter" });
  send("KeyA=Q KeyS=s");
  pause();
  questions[0].give(null);
  await settle();
  send("KeyK=k");
  assert.deepEqual([delivered(), questions[0].burst], ["k", "open"]);
});
