// Signs in, keeps the page fresh, and says how the server is.
import { showAdvisor } from "./advisor.js";
import { ApiError, forgetToken, hasToken, report, signIn } from "./api.js";
import { showHistory } from "./charts.js";
import { afterCommand, cancelQuestion } from "./commands.js";
import { byId, setText, setUsable } from "./dom.js";
import { showFigures } from "./figures.js";
import { showLists } from "./lists.js";
import { followRooms, suspendPicture } from "./picture.js";
import { poll } from "./poll.js";

const refreshMs = 1000;
// The server takes a sample this often.
const samplePeriodS = 10;

// Each is a label, a tone and a banner.
const states = {
  running: ["Running", "good", ""],
  draining: ["Draining", "warning", "The server is draining: no new room or match starts, and it exits when the last match ends."],
  overloaded: ["Overloaded", "warning", "The server has no time to spare, and refuses new rooms so that those in play keep their pace."],
  stalled: ["Stalled", "danger", "The game loop has stalled, so no match is moving. See the server's log."],
  drained: ["Stopped", "warning", "The server was draining and now cannot be reached, so it has probably exited. Still trying."],
  unreachable: ["Unreachable", "danger", "The server cannot be reached. Check that it runs, and that your SSH tunnel is open. Still trying."],
};

let linkCode = "";
let historyDueMs = 0;
let wasDraining = false;

function takeLinkCode() {
  linkCode = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

/** @param {string[]} state */
function showState([label, tone, banner]) {
  byId("state").hidden = label === "";
  setText(byId("state"), label, tone);
  setText(byId("banner"), banner, tone);
  document.title = banner ? `${label} · Periapsis` : "Periapsis";
}

/** @param {string} reason */
function signOut(reason) {
  forgetToken();
  cancelQuestion();
  suspendPicture();
  showState(["", "", ""]);
  setText(byId("signed-out-reason"), reason);
  document.body.className = "";
  byId("signed-out").hidden = false;
}

async function useLink() {
  const code = linkCode;
  try {
    await signIn(code);
  } catch (error) {
    // A link that never got to the server is still good for the next try.
    if (!(error instanceof ApiError) || error.status === 0) throw error;
    if (!hasToken()) signOut(error.message);
  }
  if (linkCode === code) linkCode = "";
}

async function showReports() {
  const [status, rooms, players, bans, advisor, samples] = await Promise.all([
    report("status"),
    report("rooms"),
    report("players"),
    report("bans"),
    report("advisor"),
    performance.now() >= historyDueMs ? report("history") : null,
  ]);
  document.body.className = "signed-in";
  byId("signed-out").hidden = true;
  wasDraining = status.draining;
  showState(!status.healthy ? states.stalled : status.draining ? states.draining : status.overloaded ? states.overloaded : states.running);
  setUsable(byId("drain"), !status.draining);
  showFigures(status, rooms);
  followRooms(rooms);
  showLists(rooms, players, bans);
  showAdvisor(advisor);
  if (samples) {
    showHistory(samples);
    historyDueMs = performance.now() + 1000 * (samplePeriodS - Math.min(samplePeriodS, ...samples.map((one) => one.age_s)));
  }
}

async function refresh() {
  try {
    if (linkCode) await useLink();
    if (hasToken()) await showReports();
    else if (byId("signed-out").hidden) signOut("");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    historyDueMs = 0;
    if (error.status === 401) return signOut("A sign-in lasts 12 hours, or until the server stops.");
    suspendPicture();
    document.body.classList.add("stale");
    if (error.status === 0) showState(wasDraining ? states.drained : states.unreachable);
    else showState(["Failing", "danger", error.message]);
  }
}

takeLinkCode();
const refreshNow = poll(refresh, refreshMs);
afterCommand(refreshNow);
// A new link pasted into this tab does not load the page again.
addEventListener("hashchange", () => {
  takeLinkCode();
  refreshNow();
});
