// Calls to the server. They go one at a time, so no answer overtakes a later one.

import { config, csrfToken } from "../config.js";

const TIMEOUT_MS = 10_000;

export const TABLE = `/api/tables/${config.table}`;

/** The server said no, and recorded nothing. */
export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** No answer came, so the request may or may not have been recorded. */
export class NoAnswer extends Error {
  /** `reason` is the server's own, when it is there but cannot write, as with a full disk. */
  constructor(reason) {
    super(reason ?? "The server is not answering. Try again in a moment.");
    this.reason = reason;
  }
}

let queue = Promise.resolve();

export const get = (path) => inTurn(path, {});

export const post = (path, body = {}) =>
  inTurn(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken },
    body: JSON.stringify(body),
  });

function inTurn(path, options) {
  const answer = queue.then(() => send(path, options));
  queue = answer.catch(() => {});
  return answer;
}

async function send(path, options) {
  let response;
  let body;
  try {
    response = await fetch(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    body = await response.json();
  } catch {
    throw new NoAnswer();
  }
  if (response.ok) return body;
  if (body?.error?.code === "not-recorded") throw new NoAnswer(body.error.message);
  throw response.status >= 500 || !body?.error ? new NoAnswer() : new Refusal(body.error);
}

/** Not crypto.randomUUID, which a page served over plain HTTP does not have. */
export function newRequestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
