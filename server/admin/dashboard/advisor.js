// The advisor's card: what it has cost, and its last answers.
import { byId, make, setText } from "./dom.js";
import { count, duration, facts, title } from "./format.js";
import { makeCell } from "./table.js";

/** @param {number} usd */
const dollars = (usd) => `$${usd.toFixed(usd < 0.1 && usd > 0 ? 4 : 2)}`;

/** @param {import("./api.js").Answer} answer */
function rowFor({ age_s, room, unit, choice, confidence, latency_ms, verdict }) {
  const badge = make("bdi", "badge");
  setText(badge, title(verdict.replace(/_/g, " ")), verdict === "accepted" ? "good" : choice ? "" : "warning");
  return make("tr", "",
    makeCell("When", "extra quiet", `${duration(age_s)} ago`),
    makeCell("Room", "extra code", room),
    makeCell("For", "unit", title(unit)),
    makeCell("Choice", "name", choice),
    makeCell("Confidence", "number extra labelled", confidence === null ? "" : confidence.toFixed(2)),
    makeCell("Latency", "number extra", `${count(latency_ms)} ms`),
    makeCell("Verdict", "verdict", badge));
}

/** @param {import("./api.js").Advisor} advisor */
export function showAdvisor(advisor) {
  byId("advisor").hidden = !advisor.enabled;
  if (!advisor.enabled) return;
  setText(byId("advisor-spending"), facts(
    `${dollars(advisor.hour_usd)} of ${dollars(advisor.hourly_cap_usd)} this hour`,
    `${dollars(advisor.day_usd)} of ${dollars(advisor.daily_cap_usd)} today`,
    `${advisor.in_flight} in flight`));
  byId("advisor-trouble").hidden = !advisor.trouble;
  setText(byId("advisor-trouble"), advisor.trouble && `${title(advisor.trouble)}.`, "warning");
  byId("advisor-table").hidden = advisor.answers.length === 0;
  byId("advisor-empty").hidden = advisor.answers.length > 0;
  byId("advisor-answers").replaceChildren(...advisor.answers.map(rowFor));
}
