// @ts-check
// Forms for a round that does not end in the ordinary way, and for players who come and go.

import { store } from "../app.js";
import { h } from "../dom.js";
import { same } from "../model/draft.js";
import { doubts } from "../model/inspection.js";
import { entryOf } from "../model/sheet.js";
import { seatNumbers, sentence, VOID_CAUSES } from "../words.js";
import {
  amountField,
  amountIn,
  choice,
  choices,
  field,
  noteField,
  paragraph,
  textIn,
} from "./dialog.js";
import { moveFields, movesIn } from "./move_fields.js";
import { recordingDialog, roundDialog } from "./recording.js";

/** @import { OpenRound } from "../model/api_types.js" */
/** @import { InRound } from "../model/state.js" */

const BY_HAND = { PAY: "Was paid", TAKE: "Lost", PUSH: "Pushed" };
const CARDS_CHANGED = "The cards have changed again. Cancel, and check them";

/** @param {InRound["draft"]} draft */
const hasSameCards = ({ sheet }) =>
  same(entryOf(sheet), store.state.draft && entryOf(store.state.draft.sheet));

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

/** @param {InRound} opened */
export function settleLate(opened) {
  roundDialog(opened, (state) => {
    const { draft, table } = state;
    const { bets } = /** @type {OpenRound} */ (table.round).wagers;
    const seats = Object.keys(bets);
    const stakes = table.game.has_fixed_stake ? Object.keys(table.pots) : [];
    const carryFields = stakes.map((name) =>
      amountField(`Carry left: ${name}`, `carry-${name}`, { required: true }),
    );
    return {
      title: `Late entry of round ${draft.number}`,
      kind: "wide",
      body: [
        h(
          "div",
          {},
          doubts(state).map((doubt) => h("p", { class: "doubt" }, sentence(doubt))),
        ),
        noteField("Outage form: its number, and what happened", "note", { required: true }),
        h("div", { class: "rows" }, moveFields(seats, BY_HAND, bets)),
        h("div", { class: "columns narrow" }, carryFields),
      ],
      buttons: { enter: "Enter the round" },
      submit(send, fields) {
        const { moves: paid, lines, complaint } = movesIn(fields, seats, BY_HAND);
        if (complaint || !hasSameCards(draft)) return complaint ?? CARDS_CHANGED;
        const left = stakes.map((name) => [name, amountIn(fields, `carry-${name}`)]);
        const note = textIn(fields, "note");
        const late = { note, paid, ...(left.length ? { carry: Object.fromEntries(left) } : {}) };
        const details = [
          note,
          ...lines,
          ...left.map(([name, text]) => `Carry left: ${name} ${text}`),
        ];
        return send(
          "settlement",
          { round: draft.number, entry: entryOf(draft.sheet), late },
          { details },
        );
      },
    };
  });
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
