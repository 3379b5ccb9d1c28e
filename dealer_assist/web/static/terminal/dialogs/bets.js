// @ts-check
// Amending the bets of the open round.

import { store } from "../app.js";
import { config } from "../config.js";
import { h } from "../dom.js";
import { planAmendment } from "../model/amending.js";
import { amountText } from "../model/amounts.js";
import { seatNumbers } from "../words.js";
import { amountField, amountIn, choice, choices, noteField, paragraph, textIn } from "./dialog.js";
import { roundDialog } from "./recording.js";

/** @import { Money, OpenRound, Table, Wagers } from "../model/api_types.js" */
/** @import { InRound } from "../model/state.js" */

/** @param {Money | null | undefined} amount */
const typed = (amount) => (amount ? amountText(config, amount.minor) : "");

/** @param {InRound} opened */
export function amendBets(opened) {
  roundDialog(opened, (state) => {
    const { table, draft } = state;
    const { wagers } = /** @type {OpenRound} */ (table.round);
    const how = table.game.has_fixed_stake
      ? "Tick each seat that plays."
      : "Empty a seat that has no bet.";
    return {
      title: `Change the bets of round ${draft.number}`,
      kind: "wide roomy",
      body: [
        paragraph(`${how} If a bet moves to another seat, its cards go with it.`),
        h("div", { class: "columns narrow" }, betFields(table, wagers, draft.sheet.cursor.holder)),
        bankerFields(table, wagers),
        noteField("Reason", "reason", { required: true, value: "Keyed wrongly" }),
      ],
      buttons: { amend: "Change the bets" },
      submit(send, fields) {
        // Another terminal may have added cards while the form was open.
        const now = store.state.draft?.key === draft.key ? store.state.draft : draft;
        const reason = textIn(fields, "reason");
        const { body, lines, seatMoves } = planAmendment(
          { ...state, draft: now },
          wagersIn(fields, table),
        );
        if (!lines.length) return "Nothing has been changed";
        const notes = { seatMoves, details: [reason, ...lines], done: lines.join(". ") };
        return send("bets-amendment", { ...body, reason }, notes);
      },
    };
  });
}

/** @type {(table: Table, wagers: Wagers, chosen: number) => unknown[]} */
const betFields = ({ game, seats }, { bets }, chosen) =>
  seatNumbers(seats).map((seat) =>
    game.has_fixed_stake
      ? choice("checkbox", `bet-${seat}`, "in", `Seat ${seat}`, seat in bets)
      : amountField(`Seat ${seat}`, `bet-${seat}`, {
          value: typed(bets[seat]?.amount),
          autofocus: seat === chosen,
        }),
  );

/** @type {(table: Table, wagers: Wagers) => unknown} */
const bankerFields = ({ seats }, { banker_seat, cover }) =>
  banker_seat && [
    choices(
      "Banker's seat",
      seatNumbers(seats).map((seat) =>
        choice("radio", "banker", seat, `${seat}`, seat === banker_seat),
      ),
    ),
    amountField("Cover", "cover", { value: typed(cover) }),
  ];

/** @type {(fields: FormData, table: Table) => import("../model/amending.js").TypedWagers} */
function wagersIn(fields, { game, seats }) {
  const bets = seatNumbers(seats)
    .map((seat) => [seat, amountIn(fields, `bet-${seat}`)])
    .filter(([, text]) => text)
    .map(([seat, text]) => [seat, game.has_fixed_stake ? null : text]);
  const banker_seat = Number(fields.get("banker")) || null;
  return { bets: Object.fromEntries(bets), banker_seat, cover: amountIn(fields, "cover") };
}
