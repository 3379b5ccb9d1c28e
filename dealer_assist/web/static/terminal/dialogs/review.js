// Recall of earlier rounds, and putting one right.

import { config } from "../config.js";
import { h } from "../dom.js";
import { get, NoAnswer, post, Refusal, TABLE } from "../link/api.js";
import { record } from "../link/sync.js";
import { typedAmount } from "../model/amounts.js";
import { entryOf, newSheet } from "../model/sheet.js";
import { changed, inform, state, warn } from "../model/state.js";
import { BANK, moveText } from "../words.js";
import { choice, field, noteField, openDialog, paragraph } from "./dialog.js";
import { moveFields, movesIn } from "./move_fields.js";

const FROM_THE_TRAY = { PAY: "Pay", TAKE: "Collect", PUSH: "Nothing" };

export const replayedRound = () => state.replay.rounds[state.replay.index];

export async function recallRounds() {
  try {
    const rounds = await get(`${TABLE}/rounds`);
    if (rounds.length) state.replay = { rounds, index: 0 };
    else inform("No round has ended at this table yet.");
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    warn(error.message);
  }
  changed();
}

export function findRound() {
  openDialog({
    title: "Find a round",
    body: field("Round number", "number", { inputmode: "numeric", required: true }),
    buttons: { find: "Find" },
    async submit(fields) {
      const [, number] = fields.get("number").match(/^\s*#?(\d{1,9})\s*$/) ?? [];
      if (!number) return "Give the round's number in digits";
      state.replay = { rounds: [await get(`${TABLE}/rounds/${number}`)], index: 0 };
    },
  });
}

export function startCorrection() {
  const round = replayedRound();
  const seats = Object.keys(round.wagers.bets).map(Number);
  const holders = round.outcome.bank ? [BANK, ...seats] : seats;
  const sheet = newSheet(holders, round.game.layout, round.outcome.entry);
  sheet.unseen = seats.filter((seat) => !round.outcome.entry.cards[seat]);
  sheet.cursor = { holder: holders[0], position: null };
  state.correction = { round, sheet };
}

export function reviewCorrection() {
  const { round, sheet } = state.correction;
  const bets = round.game.family === "banked" ? Object.entries(round.wagers.bets) : [];
  const betFields = bets.map(([seat, bet]) =>
    field(`Bet at seat ${seat} (${config.symbol})`, `bet-${seat}`, {
      value: typedAmount(bet.amount.minor),
      inputmode: "decimal",
    }),
  );
  openDialog({
    title: `Correct round ${round.number}`,
    body: [
      noteField("Reason", "reason", { required: true, value: state.correction.reason }),
      h("div", { class: "columns" }, betFields),
    ],
    buttons: { preview: "Show the difference" },
    async submit(fields) {
      const reason = fields.get("reason");
      const typed = Object.fromEntries(bets.map(([seat]) => [seat, fields.get(`bet-${seat}`)]));
      const changes = { round: round.number, entry: entryOf(sheet), bets: typed };
      state.correction.reason = reason;
      const preview = await post(`${TABLE}/correction-preview`, changes);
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
      return record("correction", body, { details: [reason, ...lines] });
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
      return complaint ?? record("adjustment", body, { details: [body.reason, ...lines] });
    },
  });
}
