// @ts-check
// A round that was settled by hand: entering what it paid, and retyping that.

import { api } from "../app.js";
import { h } from "../dom.js";
import { doubts } from "../model/inspection.js";
import { planRetyping } from "../model/late.js";
import { shownRound } from "../model/recall.js";
import { entryOf } from "../model/sheet.js";
import { BANK, sentence } from "../words.js";
import { amountField, amountIn, choice, choices, noteField, paragraph, textIn } from "./dialog.js";
import { moveFields, movesIn } from "./move_fields.js";
import { CARDS_CHANGED, hasSameCards, recordingDialog, roundDialog } from "./recording.js";

/** @import { OpenRound } from "../model/api_types.js" */
/** @import { InRound, State } from "../model/state.js" */

const BY_HAND = { PAY: "Was paid", TAKE: "Lost", PUSH: "Pushed" };
const NET = "What each seat won or lost, net of its own stake and leaving out any fee";

/** @param {InRound} state */
function bankAsLaid({ draft, table }) {
  const cards = [...draft.sheet.cards[BANK]];
  return table.game.layout.map((size) => cards.splice(0, size).join(" ")).join(" / ");
}

/** @param {InRound} opened */
export function settleLate(opened) {
  roundDialog(opened, (state) => {
    const { draft, table } = state;
    const { bets, banker_seat } = /** @type {OpenRound} */ (table.round).wagers;
    const seats = Object.keys(bets);
    const stakes = table.game.has_fixed_stake ? Object.keys(table.pots) : [];
    const carryFields = stakes.map((name) =>
      amountField(`Carry left: ${name}`, `carry-${name}`, { required: true }),
    );
    const laid = table.game.has_bank && !banker_seat && bankAsLaid(state);
    const settings = choices(
      "How was the bank really set?",
      choice("radio", "bank", "as-set", `As entered: ${laid}`),
      choice("radio", "bank", "house-way", "As the terminal sets it, or foul, or not known"),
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
        h("p", { class: "hint" }, NET),
        h("div", { class: "rows" }, moveFields(seats, BY_HAND, bets)),
        laid && settings,
        h("div", { class: "columns narrow" }, carryFields),
      ],
      buttons: { enter: "Enter the round" },
      submit(send, fields) {
        const { moves: paid, lines, complaint } = movesIn(fields, seats, BY_HAND);
        if (complaint || !hasSameCards(draft)) return complaint ?? CARDS_CHANGED;
        const left = stakes.map((name) => [name, amountIn(fields, `carry-${name}`)]);
        const note = textIn(fields, "note");
        if (laid && !fields.has("bank")) return "Choose how the bank was really set";
        const isAsSet = fields.get("bank") === "as-set";
        const late = {
          note,
          paid,
          ...(left.length ? { carry: Object.fromEntries(left) } : {}),
          ...(isAsSet ? { bank_as_set: true } : {}),
        };
        const details = [
          note,
          ...(isAsSet ? [`The bank was set by hand as ${laid}`] : []),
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

/** @param {State} state */
export function retypePayments(state) {
  const round = shownRound(state);
  if (!round?.late) return;
  const [seats, { paid }] = [Object.keys(round.wagers.bets), round.late];
  recordingDialog(({ config }) => ({
    title: `Retype the payments of round ${round.number}`,
    kind: "wide",
    body: [
      paragraph("Copy what the outage form says. This mends the record, and no chips move."),
      h("p", { class: "hint" }, NET),
      h("div", { class: "rows" }, moveFields(seats, BY_HAND, paid)),
    ],
    buttons: { retype: "Record the payments" },
    async submit(send, fields) {
      const typed = movesIn(fields, seats, BY_HAND);
      if (!typed.moves) return typed.complaint;
      // Another terminal may have retyped it since it was recalled here.
      const latest = await api.get(`${api.tablePath}/rounds/${round.number}`);
      const { moved, lines, complaint } = planRetyping(config, latest, typed.moves);
      const reason = `Payments retyped. ${lines.join(". ")}`;
      const details = ["The late entry was typed wrongly. No chips move now", ...lines];
      const body = { round: round.number, reason, moved };
      return complaint ?? send("adjustment", body, { details, movesNoChips: true });
    },
  }));
}
