// Draws the tables of common/games/near_miss.h.
import { counted } from "./format.js";
import { along, colours, sideColour, ticksPerS, toAngle } from "./pen.js";

const width = 960;
const height = 540;
const momentsPerTick = 16;
const cellsPerPx = 16;
const headingSteps = 65536;
const previewSteps = 4096;

/** @param {import("./pen.js").Point} point */
const wrapped = ({ x, y }) => ({ x: x - width * Math.floor(x / width), y: y - height * Math.floor(y / height) });

/** @type {import("./pen.js").Painter} */
export function paint(pen, { tick, dials, tables }) {
  const [round] = tables.round;
  const moment = round.moment + (round.runs ? (tick - round.at_tick) * momentsPerTick : 0);
  pen.field(0, 0, width, height);

  for (const ball of tables.balls) {
    const heading = toAngle(ball.heading, headingSteps);
    const flown = (dials.speed * (moment - ball.since)) / (momentsPerTick * ticksPerS);
    const now = wrapped(along({ x: ball.x / cellsPerPx, y: ball.y / cellsPerPx }, heading, flown));
    pen.line(now, along(now, heading, -6 * dials.radius), `${sideColour(ball.seat)}60`, 2);
    pen.orb(now, dials.radius, sideColour(ball.seat));
    if (ball.id === round.earlier || ball.id === round.later) pen.circle(now, 3 * dials.radius, colours.danger);
  }
  for (const { x, y, heading, has_line: hasLine } of tables.aim) {
    pen.circle({ x, y }, 1.6 * dials.radius, colours.text);
    if (hasLine) pen.line({ x, y }, along({ x, y }, toAngle(heading, previewSteps), height / 3), sideColour(round.turn));
  }
  return `${counted(tables.balls.length, "ball")} of ${dials.max_balls}`;
}
