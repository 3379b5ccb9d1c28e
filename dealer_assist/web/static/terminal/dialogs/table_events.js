// Forms for what happens at a table besides an ordinary round.

import { store, sync } from "../app.js";
import { same } from "../model/draft.js";
import { doubts } from "../model/inspection.js";
import { entryOf } from "../model/sheet.js";
import { sentence, VOID_CAUSES } from "../words.js";
import { choice, choices, field, noteField, openDialog, paragraph } from "./dialog.js";
import { moveFields, movesIn } from "./move_fields.js";

const BY_HAND = { PAY: "Was paid", TAKE: "Lost", PUSH: "Pushed" };

/** Records against the table as it was when the form opened, whatever has happened since. */
function recordingDialog({ submit, ...dialog }) {
  const { moment } = store.state.table;
  const recordThen = (action, body, words) => sync.record(action, { moment, ...body }, words);
  openDialog({ ...dialog, submit: (fields, button) => submit(recordThen, fields, button) });
}

export function voidRound({ draft }) {
  const causes = Object.entries(VOID_CAUSES).map(([cause, label], index) =>
    choice("radio", "cause", cause, label, index === 0),
  );
  recordingDialog({
    title: `Void round ${draft.number}`,
    body: [choices("What happened?", causes), noteField("Note", "note")],
    buttons: { void: "Void the round" },
    submit(send, fields) {
      const [cause, note] = [fields.get("cause"), fields.get("note")];
      // Another terminal may have added cards while the form was open.
      const { sheet } = store.state.draft?.key === draft.key ? store.state.draft : draft;
      const body = { round: draft.number, entry: entryOf(sheet), cause, note };
      return send("void", body, { details: [VOID_CAUSES[cause], note].filter(Boolean) });
    },
  });
}

/** The usual key is pressed from habit, so it is not enough when something is unusual. */
export function settleDespite(state) {
  const { number, sheet } = state.draft;
  const entry = entryOf(sheet);
  recordingDialog({
    title: "Check before you confirm",
    body: doubts(state).map((doubt) => paragraph(sentence(doubt))),
    buttons: { confirm: "Confirm the round" },
    submit: (send) =>
      same(entry, store.state.draft && entryOf(store.state.draft.sheet))
        ? send("settlement", { round: number, entry })
        : "The cards have changed again. Cancel, and check them",
  });
}

export function settleLate(state) {
  const { number, sheet } = state.draft;
  const { bets } = state.table.round.wagers;
  const [seats, entry] = [Object.keys(bets), entryOf(sheet)];
  const amounts = Object.fromEntries(seats.map((seat) => [seat, { amount: bets[seat].amount }]));
  recordingDialog({
    title: `Late entry of round ${number}`,
    kind: "wide",
    body: [
      noteField("Outage form: its number, and what happened", "note", { required: true }),
      moveFields(seats, BY_HAND, amounts),
    ],
    buttons: { enter: "Enter the round" },
    submit(send, fields) {
      const { moves: paid, lines, complaint } = movesIn(fields, seats, BY_HAND);
      const late = { note: fields.get("note"), paid };
      return (
        complaint ??
        send("settlement", { round: number, entry, late }, { details: [late.note, ...lines] })
      );
    },
  });
}

export function changePlayer(state) {
  const { players, seats } = state.table;
  const options = Array.from({ length: seats }, (_, index) => {
    const seat = index + 1;
    const label = `Seat ${seat}: ${seat in players ? players[seat] || "taken" : "empty"}`;
    return choice("radio", "seat", seat, label, seat === state.betting.seat);
  });
  recordingDialog({
    title: "Player joins or leaves",
    body: [
      choices("Seat", options),
      field("Player reference (optional): a card number, never a name", "player", {
        autofocus: true,
      }),
    ],
    buttons: { arrival: "Joins", departure: "Leaves" },
    submit(send, fields, button) {
      const seat = Number(fields.get("seat"));
      return button === "departure"
        ? send("departure", { seat }, { done: `Seat ${seat} has left.` })
        : send(
            "arrival",
            { seat, player: fields.get("player") },
            { done: `Seat ${seat} has joined.` },
          );
    },
  });
}

export function declineBank(state) {
  const { seat } = state.table.turn;
  recordingDialog({
    title: `Seat ${seat} passes the bank`,
    body: paragraph("It is then offered to the next player clockwise."),
    buttons: { pass: "Pass the bank" },
    submit: (send) => send("bank-decline", { seat }, { done: `Seat ${seat} has passed the bank.` }),
  });
}

export function shuffleShoe() {
  recordingDialog({
    title: "Shuffle",
    body: paragraph("Record this only when every card is back in the shoe and shuffled."),
    buttons: { shuffle: "The shoe is shuffled" },
    submit: (send) => send("shuffle", {}, { done: "Shuffle recorded." }),
  });
}

export function changeDeck() {
  recordingDialog({
    title: "Change the deck",
    body: paragraph("Record this when the old cards are off the table and the new are shuffled."),
    buttons: { change: "New cards are in" },
    submit: (send) => send("deck-change", {}, { done: "Deck change recorded." }),
  });
}

export function burnCard() {
  recordingDialog({
    title: "Burn a card",
    body: [
      paragraph("Leave this empty for a card burned face down. An exposed card needs approval."),
      field("Exposed card, such as Qh", "card", { autocapitalize: "none" }),
    ],
    buttons: { burn: "Burn" },
    submit(send, fields) {
      const card = fields.get("card");
      return send("burn", { card }, { done: "Burn recorded.", details: [`The card is ${card}`] });
    },
  });
}
