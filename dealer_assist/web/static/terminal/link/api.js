// @ts-check
// Calls to the server. They go one at a time, so that answers come in the order of the requests.

/** @typedef {ReturnType<typeof createApi>} Api */

const TIMEOUT_MS = 10_000;

/** The server said no, and recorded nothing. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** No answer came, so the request may or may not have been recorded. */
export class NoAnswer extends Error {
  /**
   * @param {string} [reason] Given by a server that is up but cannot write, as with a full disk.
   * @param {string} [code]
   */
  constructor(reason, code) {
    super(reason ?? "The server is not answering. Try again in a moment.");
    this.reason = reason;
    this.code = code;
  }
}

/** @param {{table: number, csrfToken: string, fetch: typeof globalThis.fetch}} _ */
export function createApi({ table, csrfToken, fetch }) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken };
  let queue = Promise.resolve();

  /** @type {(path: string, options?: RequestInit) => Promise<any>} */
  function enqueue(path, options) {
    const answer = queue.then(() => send(fetch, path, options));
    queue = answer.catch(() => {});
    return answer;
  }

  return {
    tablePath: `/api/tables/${table}`,
    /** @param {string} path */
    get: (path) => enqueue(path),
    /** @param {string} path */
    post: (path, body = {}) =>
      enqueue(path, { method: "POST", headers, body: JSON.stringify(body) }),
  };
}

/** @type {(fetch: typeof globalThis.fetch, path: string, options?: RequestInit) => Promise<any>} */
async function send(fetch, path, options) {
  let response;
  let body;
  // Outside the `try`, so that a fault of the browser's is never blamed on the server.
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    response = await fetch(path, { ...options, signal });
    body = await response.json();
  } catch {
    throw new NoAnswer();
  }
  if (response.ok) return body;
  if (body?.error?.code === "not-recorded") throw new NoAnswer(body.error.message);
  if (response.status >= 500 || !body?.error) throw new NoAnswer(undefined, body?.error?.code);
  throw new Refusal(body.error);
}

/** Not crypto.randomUUID, which a page served over plain HTTP does not have. */
export function newRequestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
