// The live picture of the chosen room.
import { ApiError, pictureOf } from "./api.js";
import { closeRoom } from "./commands.js";
import { byId, find, onPress, setText } from "./dom.js";
import { gameTitle } from "./format.js";
import { Pen } from "./pen.js";
import { poll } from "./poll.js";

// The server takes 30 pictures a second for all who ask, so this leaves room for a second tab.
const pauseMs = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1000 : 70;

const canvas = find("picture", HTMLCanvasElement);

let code = "";
let isOpen = false;
let isOnScreen = false;
// Each reply holds the picture that the previous request asked for, so the first after any pause is stale.
let isPrimed = false;

export const watchedCode = () => code;

/** @param {string} text */
function showInstead(text) {
  setText(byId("no-picture"), text);
  byId("no-picture").hidden = false;
  setText(byId("caption"), "");
}

/** @param {string} chosen */
export function watch(chosen) {
  code = chosen;
  isOpen = true;
  isPrimed = false;
  setText(byId("watch-title"), `Room ${code}`);
  byId("watch-actions").hidden = false;
  showInstead("Looking…");
}

/** Stops asking until the next list of rooms. */
export function suspendPicture() {
  isOpen = isPrimed = false;
}

/**
 * Picks the first room to watch. A later one is the operator's choice.
 * @param {import("./api.js").Room[]} rooms
 */
export function followRooms(rooms) {
  if (!code && rooms.length > 0) watch((rooms.find((room) => room.phase === "playing") || rooms[0]).code);
  isOpen = rooms.some((room) => room.code === code);
  byId("watch-actions").hidden = !isOpen;
  if (code && !isOpen) showInstead("This room has closed. Choose another by its code.");
}

/**
 * A game's painter is the `paint` that GAME.js exports, such as near-miss.js. A game need not have one.
 * @param {string} game @returns {Promise<import("./pen.js").Painter | undefined>}
 */
async function loadPainter(game) {
  try {
    return (await import(`./${game}.js`)).paint;
  } catch (error) {
    // A missing file gives a TypeError. Anything else is a bug in the painter.
    if (!(error instanceof TypeError)) throw error;
  }
}

/** @param {import("./api.js").Picture | null} picture @param {import("./pen.js").Painter} [paint] */
function show(picture, paint) {
  if (!picture) return showInstead("No match is being played in this room.");
  if (!paint) return showInstead("This game has no picture.");
  setText(byId("caption"), `${gameTitle(picture.game)} · ${paint(new Pen(canvas), picture)}`);
  byId("no-picture").hidden = true;
}

async function refresh() {
  if (!isOpen || !isOnScreen) return;
  const asked = code;
  try {
    const picture = await pictureOf(asked);
    const paint = picture ? await loadPainter(picture.game) : undefined;
    if (asked !== code || !isOpen) return;
    if (isPrimed) show(picture, paint);
    isPrimed = true;
  } catch (error) {
    // The page's main refresh will meet the same error, and report it.
    if (!(error instanceof ApiError)) throw error;
    if (asked === code) suspendPicture();
  }
}

new IntersectionObserver((entries) => {
  isOnScreen = entries[entries.length - 1].isIntersecting;
  isPrimed = false;
}).observe(canvas);
document.addEventListener("visibilitychange", () => (isPrimed = false));
onPress(byId("close"), () => closeRoom(code));
poll(refresh, pauseMs);
