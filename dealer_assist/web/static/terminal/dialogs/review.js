// Recall of earlier rounds, and putting one right.

import { api, store, sync } from "../app.js";
import { config } from "../config.js";
import { h } from "../dom.js";
import { NoAnswer, Refusal } from "../link/api.js";
import { amountText } from "../model/amounts.js";
import { keepReason, showReplay } from "../model/recall.js";
import { entryOf } from "../model/sheet.js";
import { inform, warn } from "../model/state.js";
import { moveText } from "../words.js";
import { choice, field, noteField, openDialog, paragraph } from "./dialog.js";
import { moveFields, movesIn } from "./move_fields.js";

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
    body: field("Round number", "number", { inputmode: "numeric", required: true }),
    buttons: { find: "Find" },
    async submit(fields) {
      const [, number] = fields.get("number").match(/^\s*#?(\d{1,9})\s*$/) ?? [];
      if (!number) return "Give the round's number in digits";
      store.apply(showReplay, [await api.get(`${api.tablePath}/rounds/${number}`)]);
    },
  });
}

export function reviewCorrection({ correction }) {
  const { round, sheet } = correction;
  const bets = round.game.has_fixed_stake ? [] : Object.entries(round.wagers.bets);
  const betFields = bets.map(([seat, bet]) =>
    field(`Bet at seat ${seat} (${config.symbol})`, `bet-${seat}`, {
      value: amountText(config, bet.amount.minor),
      inputmode: "decimal",
    }),
  );
  openDialog({
    title: `Correct round ${round.number}`,
    body: [
      noteField("Reason", "reason", { required: true, value: correction.reason }),
      h("div", { class: "columns" }, betFields),
    ],
    buttons: { preview: "Show the difference" },
    async submit(fields) {
      const reason = fields.get("reason");
      const typed = Object.fromEntries(bets.map(([seat]) => [seat, fields.get(`bet-${seat}`)]));
      const changes = { round: round.number, entry: entryOf(sheet), bets: typed };
      store.apply(keepReason, reason);
      const preview = await api.post(`${api.tablePath}/correction-preview`, changes);
      if (preview.carry_used) adjustChips(round, reason, preview.moves);
      else confirmCorrection(changes, reason, preview);
    },
  });
}

function confirmCorrection(changes, reason, { moves, outcomes }) {
  const rows = Object.entries(moves).map(([seat, move]) =>
    h(
      "div",
      { class: "seat-row" },
      h("b", {}, `Seat ${seat}`),
      h("span", {}, outcomes[seat] ? `Now: ${outcomes[seat]}` : "Banker"),
      h("b", {}, moveText(move)),
      choice("checkbox", "write_off", seat, `Seat ${seat} has left: write off`),
    ),
  );
  openDialog({
    title: `Difference in round ${changes.round}`,
    kind: "wide",
    body: [
      paragraph(rows.length ? "Move no chips until this is approved." : "No chips move."),
      rows,
    ],
    buttons: { correct: "Record the correction" },
    submit(fields) {
      const gone = fields.getAll("write_off");
      const lines = Object.entries(moves).map(
        ([seat, move]) =>
          `Seat ${seat}: ${moveText(move)}${gone.includes(seat) ? ", written off" : ""}`,
      );
      const body = { changes, reason, write_off: gone.map(Number) };
      return sync.record("correction", body, { details: [reason, ...lines] });
    },
  });
}

/** `differences` are those of a correction that came too late to be recorded as one. */
export function adjustChips(round, reason = "", differences = null) {
  const { bets, banker_seat } = round.wagers;
  const seats = [...Object.keys(bets), banker_seat].filter(Boolean).sort();
  const still = Object.fromEntries(seats.map((seat) => [seat, { action: "PUSH" }]));
  openDialog({
    title: `Chip adjustment for round ${round.number}`,
    kind: "wide",
    body: [
      paragraph(
        differences && "This round's carry has been used, so it cannot be corrected. ",
        "These chips come from the tray or go to it.",
      ),
      noteField("Reason", "reason", { required: true, value: reason }),
      moveFields(seats, FROM_THE_TRAY, { ...still, ...differences }),
    ],
    buttons: { adjust: "Record the adjustment" },
    submit(fields) {
      const { moves: moved, lines, complaint } = movesIn(fields, seats, FROM_THE_TRAY);
      const body = { round: round.number, reason: fields.get("reason"), moved };
      return complaint ?? sync.record("adjustment", body, { details: [body.reason, ...lines] });
    },
  });
}
