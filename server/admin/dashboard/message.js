// The message about the last command. It is placed inside the card that the command came from, so it covers
// nothing.
import { byId, make, onPress, setText } from "./dom.js";

const successMs = 10000;
// The server puts one name or announcement in a reply, in quotes, and does not escape the quotes inside it.
// Only a hint about periapsis-ctl can be quoted after it.
const quotation = /^([^"]*")(.*?)("[^"]*(?:"periapsis-ctl [^"]*" [^"]*)?)$/;

const message = byId("message");
let timer = 0;

/**
 * Keeps right-to-left text in a reply from reordering the sentence around it.
 * @param {string} reply
 */
export function withQuotationIsolated(reply) {
  const parts = quotation.exec(reply);
  return parts ? [parts[1], make("bdi", "", parts[2]), parts[3]] : [reply];
}

export function clearMessage() {
  clearTimeout(timer);
  message.hidden = true;
  setText(byId("spoken"), "");
}

/** @param {string} tone @param {(Node | string)[]} words */
function show(tone, words) {
  clearMessage();
  byId("message-text").replaceChildren(...words);
  message.dataset.tone = tone;
  message.hidden = false;
  // A screen reader misses changes in an element that has just been moved or shown.
  setText(byId("spoken"), byId("message-text").textContent || "");
}

/** @param {string} placeId @param {string} text */
export function showPending(placeId, text) {
  byId(placeId).append(message);
  byId("dismiss").hidden = true;
  show("accent", [text]);
  message.scrollIntoView({ block: "nearest" });
}

/**
 * Only a success goes away by itself.
 * @param {"good" | "warning" | "danger"} tone @param {(Node | string)[]} words
 */
export function showResult(tone, words) {
  // A result is often taller than the pending message. An operator who has scrolled away is left alone.
  const { top, bottom } = message.getBoundingClientRect();
  byId("dismiss").hidden = false;
  show(tone, words);
  if (bottom > 0 && top < innerHeight) message.scrollIntoView({ block: "nearest" });
  if (tone === "good") timer = setTimeout(clearMessage, successMs);
}

onPress(byId("dismiss"), clearMessage);
