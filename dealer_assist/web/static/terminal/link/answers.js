// What the server's answers do to the terminal's state.

import { newBetting } from "../model/betting.js";
import { followRound } from "../model/draft.js";
import { inform, state } from "../model/state.js";

export function takeTable(table) {
  // Nothing that one dealer asked for is recorded in another's name.
  if (state.pending?.dealer !== table.dealer) state.pending = null;
  const { draft } = state;
  if (draft && draft.key !== table.round?.key && !endsRound(state.pending)) {
    inform(`Round ${draft.number} has already ended. Recall shows what was recorded.`);
  }
  if (table.moment !== state.moment) {
    Object.assign(state, { moment: table.moment, betting: newBetting() });
    state.result = state.correction = null;
  }
  state.table = table;
  followRound(table);
}

export const endsRound = (pending) => ["settlement", "void"].includes(pending?.action);

export function takeRecorded(pending, { table, round }) {
  // A burn or a shuffle changes what can be said of the cards.
  state.inspection = null;
  takeTable(table);
  if (pending.done) inform(pending.done);
  if (pending.action === "departure") state.betting.bets[pending.body.seat] = "";
  if (!round) return;
  state.replay = state.correction = null;
  const amendment = round.amendments.find((each) => each.request_id === pending.body.request_id);
  if (amendment || (table.latest_round === round.number && !round.amendments.length)) {
    state.result = { round, amendment };
  } else {
    // The answer is late: play has gone on elsewhere, and these chips have been moved already.
    state.replay = { rounds: [round], index: 0 };
  }
}
