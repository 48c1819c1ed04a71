// Requests to the server, and what they show about whether it can be reached.

import { cookie, player } from "./player.js";

const PATIENCE_MS = 8000;

/**
 * @typedef {object} Reply
 * @property {number} status 0 if there was no answer.
 * @property {string} text
 * @property {any} answer The text as JSON, or an empty object.
 * @property {string | null} redirect
 * @property {number} retryAfterMs
 */

/**
 * Fires "change" with `isDown`. The browser's own `onLine` decides nothing: it is true in a tunnel,
 * and false on a laptop that plays against its own server.
 */
export const connection = Object.assign(new EventTarget(), { isDown: false, roundTripMs: 0 });

let latestSentAt = 0;
/** The server's time when `performance.now()` was zero. The device's date may be wrong. */
let serverEpoch = Number.NaN;

/** The time of sending, by the server's clock, so that it can tell a delayed request. */
export const postmark = () => ({
  sent_at: new Date(serverEpoch + performance.now()).toJSON(),
});

/**
 * Never throws.
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} values
 * @returns {Promise<Reply>}
 */
export async function ask(method, path, values = {}) {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== false);
  const fields = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const sentAt = performance.now();
  const reply = await exchange(method, path, fields);
  // An old request that times out must not override a newer one that got through.
  if (sentAt >= latestSentAt) {
    latestSentAt = sentAt;
    if (reply.status) connection.roundTripMs = performance.now() - sentAt;
    noteConnection(isUnanswered(reply));
  }
  return reply;
}

/** @param {boolean} isDown */
export function noteConnection(isDown) {
  if (isDown === connection.isDown) return;
  connection.isDown = isDown;
  connection.dispatchEvent(new Event("change"));
}

/**
 * Nothing answered, or a proxy did with no server behind it, or a server with no database.
 * @param {Reply} reply
 */
export const isUnanswered = ({ status }) => status === 0 || status >= 502;

/**
 * Whether asking the same again later might work.
 * @param {Reply} reply
 */
export const isPassing = ({ status }) => status === 0 || status === 429 || status >= 500;

/** @type {(method: string, path: string, fields: URLSearchParams) => Promise<Reply>} */
async function exchange(method, path, fields) {
  const isPost = method === "POST";
  try {
    const response = await fetch(isPost ? path : `${path}?${fields}`, {
      method,
      headers: {
        "X-CSRFToken": cookie("csrftoken"),
        "X-Player": player,
        "HX-Request": "true",
        "X-Stretches": "true",
      },
      body: isPost ? fields : null,
      // A last move, or the pause, must outlive the page. Browsers allow that only for small ones.
      keepalive: isPost && String(fields).length < 4096,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { status, headers } = response;
    serverEpoch = Date.parse(headers.get("Date") ?? "") - performance.now();
    const text = await response.text();
    return {
      status,
      text,
      answer: headers.get("Content-Type") === "application/json" ? JSON.parse(text) : {},
      redirect: headers.get("HX-Redirect"),
      retryAfterMs: Number(headers.get("Retry-After")) * 1000 || 0,
    };
  } catch {
    return { status: 0, text: "", answer: {}, redirect: null, retryAfterMs: 0 };
  }
}
