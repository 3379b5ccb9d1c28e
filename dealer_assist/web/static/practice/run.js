// @ts-check
// A run of deals and its score. A deal that is missed comes back until it is got right.

/**
 * @typedef {Readonly<{
 *   queue: readonly number[],
 *   size: number,
 *   missed: readonly number[],
 *   asked: number,
 *   errors: number,
 *   ms: number,
 * }>} Run `queue` has the seeds of the deals to come, the present one first.
 */

/** So many other deals come first, so that the answer is worked out and not remembered. */
const DEALS_BETWEEN = 2;

/** @type {(seeds: readonly number[]) => Run} */
export function newRun(seeds) {
  return { queue: seeds, size: seeds.length, missed: [], asked: 0, errors: 0, ms: 0 };
}

/** @type {(run: Run, marks: {asked: number, errors: number, ms: number}) => Run} */
export function scoreDeal(run, { asked, errors, ms }) {
  const [seed, ...rest] = run.queue;
  return {
    ...run,
    queue: errors ? [...rest.slice(0, DEALS_BETWEEN), seed, ...rest.slice(DEALS_BETWEEN)] : rest,
    missed: errors ? [...new Set([...run.missed, seed])] : run.missed,
    asked: run.asked + asked,
    errors: run.errors + errors,
    ms: run.ms + ms,
  };
}

/** @param {Run} run */
export const secondsEach = ({ ms, asked }) => (asked ? (ms / asked / 1000).toFixed(1) : "–");
