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
 *   entry: Entry,
 * }>} OpenRound
 *
 * @typedef {Readonly<{
 *   dealer: string,
 *   moment: string,
 *   latest_round: number | null,
 *   game: Game,
 *   seats: number,
 *   players: Readonly<Record<number, string>>,
 *   turn: Readonly<{seat: number | null}> | null,
 *   redeal_seats: readonly number[] | null,
 *   shoe: Readonly<{unseen: Readonly<Record<string, number>>}>,
 *   last_wagers: Wagers | null,
 *   round: OpenRound | null,
 * }>} Table
 *
 * @typedef {Readonly<{request_id: string}>} Amendment
 *
 * @typedef {Readonly<{
 *   number: number,
 *   game: Game,
 *   wagers: Wagers,
 *   outcome: Readonly<{entry: Entry}> | null,
 *   amendments: readonly Amendment[],
 * }>} EndedRound
 *
 * @typedef {Readonly<{holder: number, position: number, card: string, message: string}>} Fault
 *
 * @typedef {Readonly<{
 *   faults: readonly Fault[],
 *   fouls: Readonly<Record<number, string>>,
 *   names: Readonly<Record<number, readonly string[]>>,
 *   house_setting?: string | null,
 * }>} Inspection What the server finds in a draft.
 */

export {};
