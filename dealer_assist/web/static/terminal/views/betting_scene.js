// The felt while bets are taken.

import { config } from "../config.js";
import { classes, h } from "../dom.js";
import { parseAmount } from "../model/amounts.js";
import { amountAt, bankerSeat } from "../model/betting.js";
import { BANK } from "../words.js";
import { fit, tap } from "./parts.js";
import { bankTitle, feeNote, seatFrame } from "./seat.js";

function limitNote(text, { min_bet, max_bet }) {
  const amount = parseAmount(config, text);
  if (amount > max_bet.minor) return "Over the limit";
  return amount !== null && amount < min_bet.minor ? "Under the limit" : null;
}

function spot(state, seat) {
  const { betting, table } = state;
  const text = amountAt(state, seat);
  const [isBanker, isFixed] = [seat === bankerSeat(state), table.game.has_fixed_stake];
  const stake = table.stake.amount.minor ? table.stake.amount.text : "Re-deal";
  const shown = text && (isFixed ? stake : text);
  const own = table.player_limits?.[seat];
  const warning = text && !isBanker && !isFixed && limitNote(text, own ?? table);
  const ownLimits = own && `${own.min_bet.text} – ${own.max_bet.text}`;
  const caption = isBanker ? `Cover ${config.symbol}` : text && (isFixed ? "In" : config.symbol);
  const player = seat in table.players ? table.players[seat] || "Seated" : !text && "Empty";
  return seatFrame(
    seat,
    {
      kind: classes("betting", seat === betting.seat && "chosen", isBanker && "banker"),
      detail: [
        h("small", { class: "player" }, player),
        text && !isBanker && feeNote(table.stake.fee),
      ],
    },
    h(
      "button",
      { ...tap("seat", seat), class: classes("spot", text && "staked") },
      h("span", { class: "unseen" }, `Seat ${seat}`),
      h("span", { class: "stack" }, h("small", {}, caption), h("b", { class: fit(shown) }, shown)),
    ),
    h(
      "p",
      { class: classes("tag", warning && "caution") },
      isBanker ? "BANKER" : warning || ownLimits,
    ),
  );
}

function bankPlace(state) {
  const { betting, table } = state;
  const { turn } = table;
  let words = turn ? `Seat ${betting.chosenBanker} takes the bank` : "The house banks";
  if (turn?.seat)
    words = `Seat ${turn.seat}'s turn: round ${turn.rounds_held + 1} of at most ${turn.most_rounds}`;
  else if (turn && !betting.chosenBanker) words = "Any player may take the bank";
  const banker = bankerSeat(state);
  return seatFrame(
    BANK,
    { kind: "waiting", title: turn && !banker ? "Bank" : bankTitle(banker) },
    h("p", { class: "motto" }, words, h("small", {}, "Ties go to the bank · wins pay even money")),
  );
}

export function bettingScene(state) {
  const { game, pots } = state.table;
  const seat = (number) => spot(state, number);
  if (game.has_bank) return { seat, bank: bankPlace(state) };
  const carried = Object.entries(pots).map(([name, amount]) => [
    name,
    { amount, reason: amount.minor > 0 && "rolled over" },
  ]);
  return { seat, pots: Object.fromEntries(carried) };
}
