// Shows the server's condition in the badge, the banner and the tab's title.
import { byId, make, setText, setUsable } from "./dom.js";
import { countdown, title } from "./format.js";

/** @typedef {{label: string, tone: string, text: string}} Condition */

const running = { label: "Running", tone: "good", text: "" };
const stalled = { label: "Stalled", tone: "danger", text: "The game loop has stalled, so no match is moving. See the server's log." };
const draining = {
  label: "Draining", tone: "warning",
  text: "The server is draining: no new room or match starts, and it exits when the last match ends.",
};
const overloaded = {
  label: "Overloaded", tone: "warning",
  text: "The server has no time to spare, and holds new matches back so that those in play keep their pace.",
};
const stopped = {
  label: "Stopped", tone: "warning",
  text: "The server was draining and no longer answers, so it has exited, unless your SSH tunnel has closed. Once it runs again, sign in with a new link.",
};
const unreachable = {
  label: "Unreachable", tone: "danger",
  text: "The server cannot be reached. Check that it runs, and that your SSH tunnel is open. Still trying.",
};

/** @param {string} trouble */
const notSaving = (trouble) => ({
  label: "Not saving", tone: "danger",
  text: `The server cannot save. ${title(trouble).replace(/\.$/, "")}. Play goes on, but a restart now would lose progress and new bans.`,
});

const timeLeft = make("b");
timeLeft.setAttribute("role", "timer");
// The banner is an alert, which a screen reader would otherwise read out every second.
timeLeft.setAttribute("aria-live", "off");

let shownText = "";
// A drain cannot be undone, so a status that was already on its way must not clear this.
let isDraining = false;
let drainEndsMs = Infinity;

function showTimeLeft() {
  const leftS = Math.max(0, Math.ceil((drainEndsMs - performance.now()) / 1000));
  setText(timeLeft, Number.isFinite(leftS) ? `At most ${countdown(leftS)} left.` : "");
}

/** @param {Condition[]} conditions The worst comes first. */
function show(conditions) {
  const label = conditions.map((one) => one.label).join(" · ");
  const explained = conditions.filter((one) => one.text);
  byId("state").hidden = label === "";
  setText(byId("state"), label, label && conditions[0].tone);
  document.title = explained.length > 0 ? `${label} · Periapsis` : "Periapsis";
  setUsable(byId("drain"), !isDraining);
  showTimeLeft();

  const text = explained.map((one) => one.text).join();
  if (text === shownText) return;
  shownText = text;
  byId("banner").replaceChildren(...explained.map((one) => {
    const notice = make("p", "notice", one.text, ...(one === draining ? [" ", timeLeft] : []));
    notice.dataset.tone = one.tone;
    return notice;
  }));
}

/** An idle server can exit before the next status is asked for, so the reply to the command counts too. */
export function noteDrain() {
  isDraining = true;
}

/** @param {import("./api.js").Status} status */
export function showStatus(status) {
  // The end of a drain only ever comes closer, so keeping the earliest stops a slow reply from turning the
  // countdown back.
  if (status.drain_left_s !== null) drainEndsMs = Math.min(drainEndsMs, performance.now() + 1000 * status.drain_left_s);
  const conditions = [];
  if (!status.healthy) conditions.push(stalled);
  if (status.storage_trouble) conditions.push(notSaving(status.storage_trouble));
  if (isDraining) conditions.push(draining);
  if (status.overloaded) conditions.push(overloaded);
  show(conditions.length > 0 ? conditions : [running]);
}

/** @param {import("./api.js").ApiError} error */
export function showFailure(error) {
  // A server that has exited refuses at once. Silence before the drain's end is more likely a hang, or a dead tunnel.
  const hasExited = isDraining && (!error.hasTimedOut || performance.now() >= drainEndsMs);
  if (error.status === 0) show([hasExited ? stopped : unreachable]);
  else show([{ label: "Failing", tone: "danger", text: error.message }]);
}

/** The next session may be with a server that has started afresh. */
export function forgetState() {
  isDraining = false;
  drainEndsMs = Infinity;
  show([]);
}

setInterval(showTimeLeft, 250);
