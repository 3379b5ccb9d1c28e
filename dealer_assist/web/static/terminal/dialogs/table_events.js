// @ts-check
// Forms for a round that does not end in the ordinary way, and for players who come and go.

import { store } from "../app.js";
import { doubts } from "../model/inspection.js";
import { entryOf } from "../model/sheet.js";
import { seatNumbers, sentence, VOID_CAUSES } from "../words.js";
import { choice, choices, field, noteField, paragraph, textIn } from "./dialog.js";
import { CARDS_CHANGED, hasSameCards, recordingDialog, roundDialog } from "./recording.js";

/** @import { InRound } from "../model/state.js" */

/** @param {InRound} opened */
export function voidRound(opened) {
  const causes = Object.entries(VOID_CAUSES).map(([cause, label], index) =>
    choice("radio", "cause", cause, label, index === 0),
  );
  roundDialog(opened, ({ draft }) => ({
    title: `Void round ${draft.number}`,
    body: [choices("What happened?", causes), noteField("Note", "note")],
    buttons: { void: "Void the round" },
    submit(send, fields) {
      const cause = /** @type {keyof typeof VOID_CAUSES} */ (textIn(fields, "cause"));
      const note = textIn(fields, "note");
      // Another terminal may have added cards while the form was open.
      const { sheet } = store.state.draft?.key === draft.key ? store.state.draft : draft;
      const body = { round: draft.number, entry: entryOf(sheet), cause, note };
      return send("void", body, { details: [VOID_CAUSES[cause], note].filter(Boolean) });
    },
  }));
}

/**
 * The usual key is pressed from habit, so it is not enough when something is unusual.
 * @param {InRound} opened
 */
export function settleDespite(opened) {
  roundDialog(opened, (state) => ({
    title: "Check before you confirm",
    body: doubts(state).map((doubt) => paragraph(sentence(doubt))),
    buttons: { confirm: "Confirm the round" },
    submit: (send) =>
      hasSameCards(state.draft)
        ? send("settlement", { round: state.draft.number, entry: entryOf(state.draft.sheet) })
        : CARDS_CHANGED,
  }));
}

export function changePlayer() {
  recordingDialog(({ table: { players, seats }, betting }) => {
    const options = seatNumbers(seats).map((seat) => {
      const label = `Seat ${seat}: ${seat in players ? players[seat] || "taken" : "empty"}`;
      return choice("radio", "seat", seat, label, seat === betting.seat);
    });
    return {
      title: "Player joins or leaves",
      body: [
        choices("Seat", options),
        field("Player reference (optional): a card number, never a name", "player", {
          autofocus: true,
        }),
      ],
      buttons: { arrival: "Joins", departure: "Leaves" },
      submit(send, fields, button) {
        const [seat, player] = [Number(fields.get("seat")), fields.get("player")];
        return button === "departure"
          ? send("departure", { seat }, { done: `Seat ${seat} has left.` })
          : send("arrival", { seat, player }, { done: `Seat ${seat} has joined.` });
      },
    };
  });
}

export function declineBank() {
  recordingDialog(({ table }) => {
    const seat = table.turn?.seat;
    if (!seat) return null;
    return {
      title: `Seat ${seat} passes the bank`,
      body: paragraph("It is then offered to the next player clockwise."),
      buttons: { pass: "Pass the bank" },
      submit: (send) =>
        send("bank-decline", { seat }, { done: `Seat ${seat} has passed the bank.` }),
    };
  });
}
