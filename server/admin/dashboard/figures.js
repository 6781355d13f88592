// The headline figures.
import { byId, setText } from "./dom.js";
import { count, counted, duration, facts, percent, rate } from "./format.js";

/** @param {string} id @param {string} value @param {string} note @param {string} [tone] */
function show(id, value, note, tone) {
  setText(byId(id), value, tone);
  setText(byId(`${id}-note`), note);
}

/** @param {number} share */
const headroomTone = (share) => (share < 0.15 ? "danger" : share < 0.4 ? "warning" : "good");

/** @param {import("./api.js").Status} status @param {import("./api.js").Room[]} rooms */
export function showFigures(status, rooms) {
  // The server's counts can be a moment apart while people join.
  const held = Math.max(0, status.held);
  const placesLeft = Math.max(0, status.max_players - status.humans - status.spectators - held);
  const playing = rooms.filter((room) => room.phase === "playing").length;
  setText(byId("about"), facts(`Release ${status.release}`, `up ${duration(status.uptime_s)}`));
  byId("about").title = `Identity ${status.identity}`;
  show("humans", count(status.humans), facts(`${counted(placesLeft, "place")} left`, `${count(held)} held`), placesLeft === 0 ? "warning" : "");
  show("room-count", count(status.rooms), facts(`${count(playing)} in play`, counted(status.bots, "bot")));
  show("spectators", count(status.spectators), "watching, with no seat");
  show("headroom", percent(status.headroom), "idle in the last 10 s", headroomTone(status.headroom));
  show("late-ticks", count(status.late_ticks), "since the start");
  show("sending", rate(status.sent_bytes_per_s), "over the last 10 s");
}
