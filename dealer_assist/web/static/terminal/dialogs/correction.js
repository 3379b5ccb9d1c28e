// @ts-check
// Correcting a settled round: the reason and the bets, then each player's difference.

import { api, store, sync } from "../app.js";
import { config } from "../config.js";
import { h } from "../dom.js";
import { amountText } from "../model/amounts.js";
import { changesInWords, earlierInWords, staysWrittenOff } from "../model/changes.js";
import { spareDoubt } from "../model/inspection.js";
import { keepTyped, startCorrection } from "../model/recall.js";
import { entryOf } from "../model/sheet.js";
import { capital, carryText, moveText, sentence } from "../words.js";
import * as dialogs from "./dialog.js";
import { MOVED_ON } from "./recording.js";

/** @import { Entry, PlayerDifference, Preview } from "../model/api_types.js" */
/** @import { Correction, State } from "../model/state.js" */
/** @typedef {{round: number, entry: Entry, bets: Record<string, string>}} Changes */
/** @typedef {{preview: Preview, lines: string[]}} Review */

const { amountField, amountIn, choice, drawDialog, noteField, openDialog, paragraph, textIn } =
  dialogs;

/** A mispay is a correction that leaves the cards as they are. */
export function correctMispay() {
  store.apply(startCorrection);
  store.apply(keepTyped, { reason: "Mispaid by hand" });
  reviewCorrection(store.state);
}

/** @param {State} state */
export function reviewCorrection({ correction }) {
  if (!correction) return;
  const { round, sheet } = correction;
  const recorded = round.game.has_fixed_stake ? [] : Object.entries(round.wagers.bets);
  const betFields = recorded.map(([seat, bet]) =>
    amountField(`Bet at seat ${seat}`, `bet-${seat}`, {
      value: correction.bets?.[seat] ?? amountText(config, bet.amount.minor),
    }),
  );
  const doubt = spareDoubt(sheet);
  openDialog({
    title: `Correct round ${round.number}`,
    body: [
      doubt && h("p", { class: "doubt" }, sentence(doubt)),
      noteField("Reason", "reason", { required: true, value: correction.reason }),
      h("div", { class: "columns" }, betFields),
    ],
    buttons: { preview: "Show the difference" },
    async submit(fields) {
      const reason = textIn(fields, "reason");
      const bets = Object.fromEntries(
        recorded.map(([seat]) => [seat, amountIn(fields, `bet-${seat}`)]),
      );
      const changes = { round: round.number, entry: entryOf(sheet), bets };
      store.apply(keepTyped, { reason, bets });
      const review = () => reviewOf(changes, { round, sheet, bets });
      confirmCorrection(changes, reason, review, await review());
    },
  });
}

/**
 * The changes are named against the round as it stands, which another terminal may have corrected.
 * @type {(changes: Changes, correction: Correction) => Promise<Review>}
 */
async function reviewOf(changes, correction) {
  const preview = await api.post(`${api.tablePath}/correction-preview`, changes);
  const round = await api.get(`${api.tablePath}/rounds/${changes.round}`);
  return { preview, lines: changesInWords(config, { ...correction, round }) };
}

/** @type {(changes: Changes, reason: string, review: () => Promise<Review>, first: Review) => void} */
function confirmCorrection(changes, reason, review, { lines, preview }) {
  /** @type {(fields: FormData) => Promise<string | null>} */
  async function submit(fields) {
    const fouls = Object.keys(preview.fouls).map(Number);
    const unconfirmed = fouls.find((seat) => !fields.has(`foul-${seat}`));
    if (unconfirmed) return `Confirm the foul at seat ${unconfirmed}, or cancel and fix its cards`;
    const writtenOff = fields.getAll("write_off").map(String);
    const body = {
      moment: preview.moment,
      changes: { ...changes, entry: { ...changes.entry, confirmed_fouls: fouls } },
      reason,
      write_off_players: writtenOff,
    };
    const details = [
      reason,
      ...lines,
      ...fouls.map((seat) => `Seat ${seat} is foul`),
      ...owing(preview).map(
        (each) =>
          `${playerName(each)}: ${moveText(each.move)}${writtenOff.includes(each.key) ? ", written off" : ""}`,
      ),
      ...consequences(preview),
    ];
    const difference = { ...preview, writtenOff };
    const complaint = await sync.record("correction", body, { details, difference });
    if (!complaint || store.state.table?.moment === preview.moment) return complaint;
    const shown = owing(preview).map((each) => each.key);
    ({ lines, preview } = await review());
    drawDialog(dialog, { ...differenceForm(changes.round, lines, preview), submit });
    // The rows may have moved, and each tick belongs to its player.
    for (const box of dialog.querySelectorAll("input")) {
      if (box.name === "write_off" && !shown.includes(box.value)) continue;
      box.checked = fields.getAll(box.name).includes(box.value);
    }
    return MOVED_ON;
  }
  const dialog = openDialog({ ...differenceForm(changes.round, lines, preview), submit });
}

/** @type {(round: number, lines: string[], preview: Preview) => dialogs.Form} */
function differenceForm(round, lines, preview) {
  const fouls = Object.entries(preview.fouls).map(([seat, why]) =>
    choice("checkbox", `foul-${seat}`, seat, `Confirm the foul at seat ${seat}: ${why}`),
  );
  const rows = owing(preview).map((each) => playerRow(each, round, preview));
  return {
    title: `Difference in round ${round}`,
    kind: "wide",
    body: [
      dialogs.detailList(lines),
      paragraph(rows.length ? "Move no chips until this is approved." : "No player's chips move."),
      fouls,
      rows,
      consequences(preview).map((line) => paragraph(sentence(line))),
      paragraph(trayText(preview)),
    ],
    buttons: { correct: "Record the correction" },
  };
}

/** @type {(player: PlayerDifference, round: number, preview: Preview) => unknown} */
function playerRow(player, round, { outcomes, settled_again }) {
  const { seat, rounds, key, move } = player;
  const story = settled_again.length
    ? `Round${rounds.length > 1 ? "s" : ""} ${rounds.join(", ")}`
    : rounds.includes(round) && outcomes[seat] && `By the cards: ${outcomes[seat]}`;
  const notes = [story, ...earlierInWords(player)].filter(Boolean);
  return h(
    "div",
    { class: "player-row", role: "group", "aria-label": playerName(player) },
    h("span", {}, h("b", {}, playerName(player)), h("small", {}, notes.join(". "))),
    h("b", {}, moveText(move)),
    choice("checkbox", "write_off", key, "Write off", staysWrittenOff(player)),
  );
}

/** @param {Preview} preview */
const owing = ({ players }) => players.filter((each) => each.move.amount.minor);

/** @param {PlayerDifference} player */
const playerName = ({ seat, player, has_left }) =>
  `Seat ${seat}${player ? `, ${player}` : ""}${has_left ? " (has left)" : ""}`;

/** @param {Preview} preview */
const consequences = ({ settled_again, shared, carry }) =>
  [
    settled_again.length > 0 && `Later rounds settled again: ${settled_again.join(", ")}`,
    shared && capital(shared),
    carry && `The carry on the table becomes: ${carryText(carry)}`,
  ].filter((line) => typeof line === "string");

/** @param {Preview} preview */
function trayText({ tray }) {
  const amount = tray.amount.text;
  const change = { PAY: `gains ${amount}`, TAKE: `gives ${amount}`, PUSH: "does not change" };
  return `Before any write-off, the tray ${change[tray.action]}.`;
}
