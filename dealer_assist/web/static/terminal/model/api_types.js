// @ts-check
// Types only: the parts of the API's answers that the typed modules read.

/**
 * @typedef {Readonly<{minor: number, text: string}>} Money
 * @typedef {Readonly<{username: string, password: string}>} Credentials
 * @typedef {readonly (string | null)[]} Hand One card, or null, for each place.
 *
 * @typedef {Readonly<{
 *   cards: Readonly<Record<number, Hand>>,
 *   surrendered: readonly number[],
 *   confirmed_fouls: readonly number[],
 * }>} Entry A round's cards, by holder: a seat's number, or 0 for the bank.
 *
 * @typedef {Readonly<{
 *   layout: readonly number[],
 *   has_bank: boolean,
 *   has_fixed_stake: boolean,
 *   keeps_shoe: boolean,
 * }>} Game
 *
 * @typedef {Readonly<{
 *   bets: Readonly<Record<number, {amount: Money}>>,
 *   banker_seat: number | null,
 *   cover: Money | null,
 * }>} Wagers
 *
 * @typedef {Readonly<{
 *   number: number,
 *   key: string,
 *   holders: readonly number[],
 *   revision: number,
 *   all_set: boolean,
 *   wagers: Wagers,
 *   entry: Entry,
 * }>} OpenRound
 *
 * @typedef {Readonly<{
 *   mode: "overhead" | "one-seat" | "drawn",
 *   picture_url: string | null,
 *   problem: string | null,
 *   areas: readonly {name: string, corners: readonly [number, number][]}[],
 * }>} TableCamera
 *
 * @typedef {Readonly<{
 *   card: string | null,
 *   doubt: "unsure" | "missing" | "doubled" | "changing" | "misplaced" | null,
 *   x: number,
 *   y: number,
 *   size: number,
 *   turn: number,
 * }>} Proposal What the camera makes of one place, and where in the frame it lies.
 * @typedef {Readonly<Record<number, readonly Proposal[]>>} Proposals By holder.
 *
 * @typedef {Readonly<{
 *   dealer: string,
 *   moment: string,
 *   play_moment: string,
 *   latest_round: number | null,
 *   game: Game,
 *   seats: number,
 *   players: Readonly<Record<number, string>>,
 *   turn: Readonly<{seat: number | null}> | null,
 *   redeal_seats: readonly number[] | null,
 *   shoe: Readonly<{
 *     unseen: Readonly<Record<string, number>>,
 *     burned: readonly string[],
 *     left: number,
 *     size: number,
 *   }>,
 *   pots: Readonly<Record<string, Money>>,
 *   last_wagers: Wagers | null,
 *   round: OpenRound | null,
 *   camera: TableCamera | null,
 *   requests: import("../../requests/summary.js").Inbox | null,
 * }>} Table
 *
 * @typedef {Readonly<{request_id: string, kind: string}>} Amendment
 * @typedef {Readonly<{action: "PAY" | "TAKE" | "PUSH", amount: Money}>} Move
 * @typedef {Readonly<Record<number, Move>>} Moves
 *
 * @typedef {Readonly<{
 *   key: string,
 *   seat: number,
 *   player: string,
 *   has_left: boolean,
 *   rounds: readonly number[],
 *   move: Move,
 *   adjusted: Move,
 *   written_off: Move,
 * }>} PlayerDifference
 *
 * @typedef {Readonly<{
 *   moment: string,
 *   outcomes: Readonly<Record<number, string>>,
 *   fouls: Readonly<Record<number, string>>,
 *   players: readonly PlayerDifference[],
 *   settled_again: readonly number[],
 *   carry: Readonly<Record<string, Money>> | null,
 *   shared: string | null,
 *   tray: Move,
 * }>} Preview What a correction would do.
 *
 * @typedef {Readonly<{
 *   number: number,
 *   game: Game,
 *   wagers: Wagers,
 *   outcome: Readonly<{entry: Entry, bank_as_set?: boolean}> | null,
 *   amendments: readonly Amendment[],
 *   late?: Readonly<{paid: Moves, owed: Moves, carry_differs: boolean}> | null,
 * }>} EndedRound
 *
 * @typedef {Readonly<{holder: number, position: number, card: string, message: string}>} Fault
 *
 * @typedef {Readonly<{
 *   faults: readonly Fault[],
 *   fouls: Readonly<Record<number, string>>,
 *   names: Readonly<Record<number, readonly string[]>>,
 *   house_setting?: string | null,
 *   results?: Readonly<Record<number, Move>>,
 * }>} Inspection What the server finds in a draft.
 */

export {};
