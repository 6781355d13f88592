// Numbers and names as people read them.

/** @param {number} value */
export const count = (value) => value.toLocaleString("en");

/** @param {number} value @param {string} noun */
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {number} bytesPerS */
export function rate(bytesPerS) {
  const rounded = Number(bytesPerS.toPrecision(3));
  if (rounded >= 1e6) return `${rounded / 1e6} MB/s`;
  return rounded >= 1e3 ? `${rounded / 1e3} kB/s` : `${rounded} B/s`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (minutes > 60) return `${hours} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min` : `${seconds} s`;
}

/** @param {number} seconds */
export const countdown = (seconds) => (seconds >= 60 && seconds <= 3600 ? `${duration(seconds)} ${seconds % 60} s` : duration(seconds));

/**
 * A line of short facts, which wraps only between them.
 * @param {string[]} phrases
 */
export const facts = (...phrases) => phrases.map((phrase) => phrase.replace(/ /g, "\u00a0")).join("\u00a0· ");

/** @param {string} id */
export const title = (id) => id.charAt(0).toUpperCase() + id.slice(1);

/** @type {Record<string, string>} */
const gameTitles = { "black-hole": "Black-hole arena", "wave-defence": "Wave defence" };

/** @param {string} id */
export const gameTitle = (id) => gameTitles[id] || title(id);

/**
 * Keeps a right-to-left name from reordering the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;
