// The charts of the last hour. Pointing at one reads off that moment.
import { byId, make, setText } from "./dom.js";
import { count, duration, percent, rate } from "./format.js";

/**
 * @typedef {import("./api.js").Sample} Sample
 * @typedef {object} Series
 * @property {string} label
 * @property {keyof Sample} key
 * @property {string} tone
 * @property {boolean} [isTally] Counts events. It is drawn as bars on a scale of its own, and read as a sum.
 */

// A server that has just started gets a shorter time axis, or its line would be a speck.
const spansS = [120, 600, 1800, 3600];
// The side of the drawing, which is then stretched to fit.
const size = 100;

/** @param {string} tag @param {Record<string, string>} attributes */
function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * A round number no lower than `value`, whose half is a whole number.
 * @param {number} value
 */
function roundTop(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  const steps = power === 1 ? [4, 6, 8] : [1, 1.2, 1.6, 2, 3, 4, 6, 8];
  return Math.round(power * (steps.find((step) => step * power >= value) || 10));
}

class Chart {
  /** @param {string} id @param {Series[]} series @param {(value: number) => string} format @param {number} [top] */
  constructor(id, series, format, top) {
    /** @type {Sample[]} */
    this.samples = [];
    this.spanS = spansS[0];
    this.drawing = makeSvg("svg", { viewBox: `0 0 ${size} ${size}`, preserveAspectRatio: "none", role: "img" });
    this.marks = makeSvg("g", {});
    this.cursor = makeSvg("path", { class: "cursor" });
    this.scale = [make("span"), make("span"), make("span")];
    this.times = [make("span"), make("span"), make("span")];
    this.series = series;
    this.format = format;
    this.fixedTop = top;
    this.readings = series.map(() => make("b"));
    this.readAt = make("time");
    const keys = series.map(({ label, tone }, index) => {
      const key = make("span", "", `${label} `, this.readings[index]);
      key.dataset.tone = tone;
      return key;
    });
    const rules = makeSvg("path", { class: "rules", d: [0, size / 2, size].map((y) => `M0 ${y}H${size}`).join("") });
    this.drawing.append(rules, this.marks, this.cursor);
    byId(id).append(
      make("p", "legend", ...keys, this.readAt),
      make("div", "plot", make("div", "scale", ...this.scale), this.drawing, make("div", "times", ...this.times)),
    );
    this.drawing.addEventListener("pointermove", (event) => this.read(this.sampleAt(event.clientX)));
    this.drawing.addEventListener("pointerleave", () => this.read());
  }

  /** @param {Sample[]} samples */
  show(samples) {
    if (samples.length === 0) return;
    this.samples = samples;
    this.spanS = spansS.find((span) => span >= samples[0].age_s) || spansS[spansS.length - 1];
    const lines = this.series.filter((series) => !series.isTally);
    const top = this.fixedTop || roundTop(Math.max(...lines.flatMap((series) => this.values(series))));
    this.marks.replaceChildren(...this.series.flatMap((series) => this.trace(series, top)));
    [top, top / 2, 0].forEach((value, index) => setText(this.scale[index], this.format(value)));
    [`${duration(this.spanS)} ago`, duration(this.spanS / 2), "now"].forEach((text, index) => setText(this.times[index], text));
    const ranges = lines.map((series) => {
      const values = this.values(series);
      return `${series.label} between ${this.format(Math.min(...values))} and ${this.format(Math.max(...values))}`;
    });
    this.drawing.setAttribute("aria-label", `In the last ${duration(this.spanS)}: ${ranges.join("; ")}`);
    this.read();
  }

  /** @param {Series} series */
  values(series) {
    return this.samples.map((sample) => sample[series.key]);
  }

  /** @param {Sample} sample */
  x(sample) {
    return size * Math.max(0, 1 - sample.age_s / this.spanS);
  }

  /** @param {Series} series @param {number} top */
  trace(series, top) {
    const { key, tone } = series;
    /** @param {string} kind @param {string} d */
    const path = (kind, d) => makeSvg("path", { class: kind, "data-tone": tone, d });
    if (series.isTally) {
      const most = Math.max(10, ...this.values(series));
      const bars = this.samples
        .filter((sample) => sample[key] > 0)
        .map((sample) => `M${this.x(sample)} ${size}v${(-size / 2) * (sample[key] / most)}`);
      return [path("line", bars.join(""))];
    }
    const points = this.samples.map((sample) => `${this.x(sample)} ${size * (1 - sample[key] / top)}`);
    const line = `M${points.join("L")}H${size}`;
    return [path("area", `${line}V${size}H${this.x(this.samples[0])}Z`), path("line", line)];
  }

  /** @param {number} clientX @returns {Sample | undefined} */
  sampleAt(clientX) {
    const box = this.drawing.getBoundingClientRect();
    /** @param {Sample} sample */
    const gap = (sample) => Math.abs(this.x(sample) - (size * (clientX - box.left)) / box.width);
    return this.samples.reduce((best, sample) => (gap(sample) < gap(best) ? sample : best), this.samples[0]);
  }

  /** @param {Sample} [pointed] Without one, the legend gives the latest. */
  read(pointed) {
    const sample = pointed || this.samples[this.samples.length - 1];
    if (!sample) return;
    this.cursor.setAttribute("d", pointed ? `M${this.x(pointed)} 0V${size}` : "");
    setText(this.readAt, pointed ? `${duration(pointed.age_s)} ago` : "");
    this.series.forEach((series, index) => {
      const value = sample[series.key];
      const tally = pointed ? value : this.values(series).reduce((sum, one) => sum + one);
      setText(this.readings[index], series.isTally ? count(tally) : this.format(value));
    });
  }
}

const charts = [
  new Chart("people-chart", [
    { label: "People", key: "people", tone: "accent" },
    { label: "Rooms", key: "rooms", tone: "violet" },
  ], count),
  new Chart("headroom-chart", [
    { label: "Headroom", key: "headroom", tone: "good" },
    { label: "Late ticks", key: "late_ticks", tone: "danger", isTally: true },
  ], percent, 1),
  new Chart("traffic-chart", [
    { label: "Out", key: "sent_bytes_per_s", tone: "accent" },
    { label: "In", key: "received_bytes_per_s", tone: "warning" },
  ], rate),
];

/** @param {Sample[]} samples */
export function showHistory(samples) {
  for (const chart of charts) chart.show(samples);
}
