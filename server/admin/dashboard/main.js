// Signs in and out, and keeps the page fresh.
import { showAdvisor } from "./advisor.js";
import { ApiError, forgetToken, hasToken, report, signIn } from "./api.js";
import { showHistory } from "./charts.js";
import { afterCommand, cancelQuestion, run } from "./commands.js";
import { byId, onPress, setText } from "./dom.js";
import { showFigures } from "./figures.js";
import { showLists } from "./lists.js";
import { clearMessage } from "./message.js";
import { followRooms, suspendPicture } from "./picture.js";
import { poll } from "./poll.js";
import { forgetState, noteDrain, showFailure, showStatus } from "./state.js";

const refreshMs = 1000;
// The server takes a sample this often.
const samplePeriodS = 10;

let linkCode = "";
let historyDueMs = 0;

function takeLinkCode() {
  linkCode = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

/** @param {string} reason */
function signOut(reason) {
  forgetToken();
  cancelQuestion();
  clearMessage();
  suspendPicture();
  forgetState();
  setText(byId("signed-out-reason"), reason);
  document.body.className = "";
  byId("signed-out").hidden = false;
}

async function useLink() {
  const code = linkCode;
  try {
    await signIn(code);
    forgetState();
  } catch (error) {
    // A link that never got to the server is still good for the next try.
    if (!(error instanceof ApiError) || error.status === 0) throw error;
    if (!hasToken()) signOut(error.message);
  }
  if (linkCode === code) linkCode = "";
}

async function showReports() {
  // The status is requested alone first, so that a hung server does not tie up all six of the browser's
  // connections to it.
  const status = await report("status");
  if (status.draining) noteDrain();
  const [rooms, players, bans, advisor, samples] = await Promise.all([
    report("rooms"),
    report("players"),
    report("bans"),
    report("advisor"),
    performance.now() >= historyDueMs ? report("history") : null,
  ]);
  // The operator may have signed out while the reports were on their way.
  if (!hasToken()) return;
  document.body.className = "signed-in";
  byId("signed-out").hidden = true;
  showStatus(status);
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
    if (!hasToken() && !linkCode) return;
    if (error.status === 401) return signOut("A sign-in lasts 12 hours, or until the server stops.");
    suspendPicture();
    document.body.classList.add("stale");
    showFailure(error);
  }
}

onPress(byId("sign-out"), async () => {
  const hasEnded = await run({ name: "sign-out", place: "top", doing: "Signing out" });
  signOut(hasEnded ? "" : "This tab has forgotten its sign-in, but the server did not confirm the end of it. It ends by itself within 12 hours.");
});

takeLinkCode();
const refreshNow = poll(refresh, refreshMs);
afterCommand(refreshNow);
// A new link pasted into this tab does not load the page again.
addEventListener("hashchange", () => {
  takeLinkCode();
  refreshNow();
});
