// What the operator can do: the question before it, and the server's answer after.
import { ApiError, command } from "./api.js";
import { byId, find, onPress, setText } from "./dom.js";
import { isolated } from "./format.js";
import { noteDrain } from "./state.js";

const messageMs = 10000;
const dialog = find("confirm", HTMLDialogElement);

let messageTimer = 0;
let whenDone = () => {};
/**
 * What a yes to the open question does.
 * @type {() => void}
 */
let confirmed = () => {};

/** @param {() => void} listener */
export function afterCommand(listener) {
  whenDone = listener;
}

export const cancelQuestion = () => dialog.close();

/** @param {string} text @param {string} tone */
function tell(text, tone) {
  // The server puts names and announcements in quotes.
  setText(byId("message"), text.replace(/"(?:[^"\\]|\\.)*"/g, isolated), tone);
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => setText(byId("message"), ""), messageMs);
}

/** @param {string} name @param {string} argument @param {HTMLFormElement} [form] Emptied on success. */
async function run(name, argument, form) {
  try {
    tell(await command(name, argument), "good");
    if (form) form.reset();
    if (name === "drain") noteDrain();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    tell(error.message, "danger");
  }
  whenDone();
}

/** @param {string} verb @param {string} object @param {string} consequence @param {() => unknown} act */
function ask(verb, object, consequence, act) {
  setText(byId("confirm-title"), `${verb} ${object}?`);
  setText(byId("confirm-text"), consequence);
  setText(byId("confirm-yes"), verb);
  confirmed = act;
  dialog.showModal();
}

/** @param {import("./api.js").Player} player */
export function kick({ id, name, room }) {
  ask("Kick", isolated(name), `They leave room ${room}, but can still play on this server.`, () => run("kick", id));
}

/** @param {import("./api.js").Player} player */
export function ban({ id, name, room, address }) {
  const consequence = `They leave room ${room}, and their computer is refused until you unban it. Others at ${address || "their address"} can still play.`;
  ask("Ban", isolated(name), consequence, () => run("ban", id));
}

/** @param {import("./api.js").Ban} lifted */
export function unban({ id, name }) {
  ask("Unban", isolated(name || id), "They can play on this server again.", () => run("unban", id));
}

/** @param {string} code */
export function closeRoom(code) {
  ask("Close", `room ${code}`, "Its match ends at once, and everyone in it is sent out.", () => run("close", code));
}

/** @param {string} id @param {string} fieldId @param {(text: string, form: HTMLFormElement) => unknown} act */
function onSubmit(id, fieldId, act) {
  const form = find(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(find(fieldId, HTMLInputElement).value.trim(), form);
  });
}

onSubmit("say", "say-text", (text, form) => run("say", text, form));
onSubmit("ban", "ban-address", (address, form) => {
  const consequence = "Everyone at this address is removed and refused. A household, a school or a phone network can share one.";
  ask("Ban", address, consequence, () => run("ban", address, form));
});
onPress(byId("drain"), () => {
  const consequence = "No new room or match will start, and the server exits when the last match ends. This cannot be undone.";
  ask("Drain", "the server", consequence, () => run("drain", ""));
});
onPress(byId("confirm-no"), cancelQuestion);
onPress(byId("confirm-yes"), () => {
  dialog.close();
  confirmed();
});
