// The operator's commands: the confirmation before each, and the server's answer after.
import { ApiError, command } from "./api.js";
import { byId, find, isUsable, lockCommands, onPress, setText } from "./dom.js";
import { isolated } from "./format.js";
import { showPending, showResult, withQuotationIsolated } from "./message.js";
import { noteDrain } from "./state.js";

/**
 * @typedef {object} Command
 * @property {string} name
 * @property {string} [argument]
 * @property {string} place The id of the element that shows its message.
 * @property {string} doing What to call it until the server answers.
 * @property {() => void} [onSuccess]
 */

const dialog = find("confirm", HTMLDialogElement);

let whenDone = () => {};
/**
 * The command to send if the operator confirms the open dialog.
 * @type {Command | undefined}
 */
let asked;

/** @param {() => void} listener */
export function afterCommand(listener) {
  whenDone = listener;
}

export const cancelQuestion = () => dialog.close();

/**
 * Every command goes through here, and no other can be given until it is over.
 * @param {Command} given @returns {Promise<boolean>} Whether the server said that it was done.
 */
export async function run({ name, argument = "", place, doing, onSuccess }) {
  lockCommands(true);
  showPending(place, `${doing}…`);
  try {
    showResult("good", withQuotationIsolated(await command(name, argument)));
    if (onSuccess) onSuccess();
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status !== 0) showResult("danger", withQuotationIsolated(error.message));
    else showResult("warning", [`${doing}: the result is unknown. The server did not answer, but may have done it, or may yet. Check before you try again.`]);
    return false;
  } finally {
    lockCommands(false);
    whenDone();
  }
}

/** @param {string} verb @param {string} object @param {string} consequence @param {Command} given */
function ask(verb, object, consequence, given) {
  setText(byId("confirm-title"), `${verb} ${object}?`);
  setText(byId("confirm-text"), consequence);
  setText(byId("confirm-yes"), verb);
  asked = given;
  dialog.showModal();
}

/** @param {import("./api.js").Player} player */
export function kick({ id, name, room }) {
  ask("Kick", isolated(name), `They leave room ${room}, but can still play on this server.`,
    { name: "kick", argument: id, place: "players", doing: `Kicking ${isolated(name)}` });
}

/** @param {import("./api.js").Player} player */
export function ban({ id, name, room, address }) {
  const consequence = `They leave room ${room}, and their computer is refused until you unban it. Others at ${address || "their address"} can still play.`;
  ask("Ban", isolated(name), consequence, { name: "ban", argument: id, place: "players", doing: `Banning ${isolated(name)}` });
}

/** @param {import("./api.js").Ban} lifted */
export function unban({ id, name }) {
  const who = isolated(name || id);
  ask("Unban", who, "They can play on this server again.", { name: "unban", argument: id, place: "bans-message", doing: `Unbanning ${who}` });
}

/** @param {string} code */
export function closeRoom(code) {
  ask("Close", `room ${code}`, "Its match ends at once, and everyone in it is sent out.",
    { name: "close", argument: code, place: "watch", doing: `Closing room ${code}` });
}

/** @param {string} id The form's. @param {HTMLInputElement} field @param {(text: string, clear: () => void) => unknown} act */
function onSubmit(id, field, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    if (!isUsable(byId(`${id}-button`))) return;
    const typed = field.value;
    act(typed.trim(), () => {
      // The operator may have begun the next one while this was pending.
      if (field.value === typed) field.value = "";
    });
  });
}

onSubmit("say", find("say-text", HTMLInputElement), (text, clear) =>
  run({ name: "say", argument: text, place: "announce", doing: "Sending the announcement", onSuccess: clear }));

const addressField = find("ban-address", HTMLInputElement);
// The server validates the address. This only stops text with no dot, which it would take for a player's id.
addressField.addEventListener("input", () =>
  addressField.setCustomValidity(addressField.value.normalize("NFKC").includes(".") ? "" : "Enter an IPv4 address, such as 203.0.113.7."));
onSubmit("ban", addressField, (typed, clear) => {
  const address = typed.normalize("NFKC");
  const consequence = "Everyone at this address is removed and refused. A household, a school or a phone network can share one.";
  ask("Ban", isolated(address), consequence, { name: "ban", argument: address, place: "bans-message", doing: `Banning ${isolated(address)}`, onSuccess: clear });
});

onPress(byId("drain"), () => {
  const consequence = "No new room or match will start, and the server exits when the last match ends. This cannot be undone.";
  ask("Drain", "the server", consequence, { name: "drain", place: "top", doing: "Starting the drain", onSuccess: noteDrain });
});
onPress(byId("confirm-no"), cancelQuestion);
onPress(byId("confirm-yes"), () => {
  if (!dialog.open || !asked) return;
  dialog.close();
  run(asked);
});

// Ignores the second click of a double click. It would repeat a command that was answered quickly, or land on
// whatever the first click put under the pointer, such as the dialog's Yes. Only the paging buttons accept
// it.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button:not(.pager *)")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
