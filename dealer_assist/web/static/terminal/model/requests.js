// @ts-check
// What the table's state says of requests and calls.

/** @import { State } from "./state.js" */

/** @param {State} state */
export const toSign = ({ table }) => table?.requests?.to_answer ?? [];

/** @param {State} state */
export const callOf = ({ table }) => table?.requests?.asked.find(({ kind }) => kind === "call");
