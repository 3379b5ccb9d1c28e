// Recall of earlier rounds, and chip adjustments for them.

import { api, store } from "../app.js";
import { NoAnswer, Refusal } from "../link/api.js";
import { showReplay } from "../model/recall.js";
import { inform, warn } from "../model/state.js";
import { seatNumbers } from "../words.js";
import { amountIn, field, noteField, openDialog, paragraph } from "./dialog.js";
import { moveFields, movesIn } from "./move_fields.js";
import { recordingDialog } from "./recording.js";

const FROM_THE_TRAY = { PAY: "Pay", TAKE: "Collect", PUSH: "Nothing" };

export async function recallRounds() {
  try {
    const rounds = await api.get(`${api.tablePath}/rounds`);
    if (rounds.length) store.apply(showReplay, rounds);
    else store.apply(inform, "No round has ended at this table yet.");
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    store.apply(warn, error.message);
  }
  store.publish();
}

export function findRound() {
  openDialog({
    title: "Find a round",
    body: field("Round number", "number", {
      inputmode: "numeric",
      "data-takes": "number",
      required: true,
    }),
    buttons: { find: "Find" },
    async submit(fields) {
      const [, number] = amountIn(fields, "number").match(/^#?(\d{1,9})$/) ?? [];
      if (!number) return "Give the round's number in digits";
      store.apply(showReplay, [await api.get(`${api.tablePath}/rounds/${number}`)]);
    },
  });
}

/** Every seat is offered, since one may have been missed when the round was settled. */
export function adjustChips(round) {
  recordingDialog(({ table }) => {
    const seats = seatNumbers(Math.max(table.seats, ...Object.keys(round.wagers.bets)));
    const still = Object.fromEntries(seats.map((seat) => [seat, { action: "PUSH" }]));
    return {
      title: `Chip adjustment for round ${round.number}`,
      kind: "wide",
      body: [
        paragraph("These chips come from the tray or go to it."),
        noteField("Reason", "reason", { required: true }),
        moveFields(seats, FROM_THE_TRAY, still),
      ],
      buttons: { adjust: "Record the adjustment" },
      submit(send, fields) {
        const unsaid = (seat) => fields.get(`action-${seat}`) === "PUSH";
        const stray = seats.find((seat) => unsaid(seat) && amountIn(fields, `amount-${seat}`));
        if (stray) return `Seat ${stray}: choose Pay or Collect, or clear the amount`;
        const moving = seats.filter((seat) => !unsaid(seat));
        const { moves: moved, lines, complaint } = movesIn(fields, moving, FROM_THE_TRAY);
        const body = { round: round.number, reason: fields.get("reason"), moved };
        return complaint ?? send("adjustment", body, { details: [body.reason, ...lines] });
      },
    };
  });
}
