// The admin API, and the token that opens it. docs/admin-api.md describes the reports.

/**
 * @typedef {{release: string, identity: string, uptime_s: number, healthy: boolean, draining: boolean, overloaded: boolean,
 *   drain_left_s: number | null, storage_trouble: string,
 *   rooms: number, humans: number, bots: number, spectators: number, held: number, max_players: number,
 *   headroom: number, late_ticks: number, sent_bytes_per_s: number}} Status
 * @typedef {{code: string, game: string, phase: string, humans: number, bots: number, spectators: number,
 *   public: boolean, owner: string}} Room
 * @typedef {{id: string, name: string, room: string, address: string, seats: number, away: boolean,
 *   has_device: boolean}} Player
 * @typedef {{id: string, kind: "computer" | "address", name: string}} Ban
 * @typedef {{age_s: number, rooms: number, people: number, headroom: number, late_ticks: number,
 *   sent_bytes_per_s: number, received_bytes_per_s: number}} Sample
 * @typedef {{age_s: number, room: string, unit: string, choice: string, confidence: number | null, latency_ms: number,
 *   verdict: string}} Answer
 * @typedef {{enabled: boolean, trouble: string, in_flight: number, hour_usd: number, hourly_cap_usd: number,
 *   day_usd: number, daily_cap_usd: number, answers: Answer[]}} Advisor
 * @typedef {Record<string, number>} Row
 * @typedef {{game: string, tick: number, dials: Row, tables: Record<string, Row[]>}} Picture
 * @typedef {{status: Status, rooms: Room[], players: Player[], bans: Ban[], history: Sample[], advisor: Advisor}} Reports
 */

const tokenKey = "periapsis-token";
// A dead SSH tunnel can accept a connection and then say nothing.
const timeoutMs = 8000;

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 when the server gave no answer. */
  constructor(message, status, hasTimedOut = false) {
    super(message);
    this.status = status;
    this.hasTimedOut = hasTimedOut;
  }
}

/** @param {string} name @param {RequestInit} [request] */
async function call(name, request) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), timeoutMs);
  let response, answer;
  try {
    response = await fetch(`api/${name}`, {
      ...request,
      headers: { Authorization: `Bearer ${sessionStorage.getItem(tokenKey)}` },
      signal: waiting.signal,
    });
    answer = await response.json();
  } catch {
    throw new ApiError("The server cannot be reached.", 0, waiting.signal.aborted);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new ApiError(answer.error, response.status);
  return answer;
}

/** @param {string} name @param {string} argument */
const post = (name, argument) => call(name, { method: "POST", body: JSON.stringify({ argument }) });

export const hasToken = () => sessionStorage.getItem(tokenKey) !== null;
export const forgetToken = () => sessionStorage.removeItem(tokenKey);

/** @param {string} code */
export async function signIn(code) {
  sessionStorage.setItem(tokenKey, (await post("sign-in", code)).token);
}

/** @template {keyof Reports} Name @param {Name} name @returns {Promise<Reports[Name]>} */
export const report = (name) => call(name);

/** @param {string} code @returns {Promise<Picture | null>} */
export const pictureOf = (code) => call(`picture/${encodeURIComponent(code)}`);

/** @param {string} name @param {string} argument @returns {Promise<string>} What the server says it did. */
export const command = async (name, argument) => (await post(name, argument)).message;
