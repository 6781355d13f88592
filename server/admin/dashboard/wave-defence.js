// Draws the tables of common/games/wave_defence.h, with the whole arena in sight.
import { counted } from "./format.js";
import { along, colours, sideColour, ticksPerS, toAngle } from "./pen.js";

/** @typedef {import("./api.js").Row} Row */

const cellsPerUnit = 4;
const lineAngles = 4096;
const blipUnits = 100;
const fullCharge = 1000;
// In the order of RobotKind, and of Power.
const robotKinds = [
  ["chaser", "#ff4057"], ["shooter", "#b070ff"], ["splitter", "#45e070"], ["dasher", "#ffe23d"],
  ["tank", "#ff8a2b"], ["splinter", "#9cff8a"], ["sentinel", "#ff3db4"], ["stomper", "#2ee6d6"],
];
const powerColours = ["#ffd86b", "#ff8ad8", "#6bffc8", "#7ac8ff"];

/** @param {Row} row */
const place = (row) => ({ x: row.x / cellsPerUnit, y: row.y / cellsPerUnit });

/** @type {import("./pen.js").Painter} */
export function paint(pen, { tick, dials, tables }) {
  const [run] = tables.run;
  /** @param {Row} shot @param {number} speed */
  const flown = (shot, speed) => along(place(shot), toAngle(shot.heading, lineAngles), (speed * (tick - shot.since)) / ticksPerS);
  /** @param {import("./pen.js").Point} centre @param {number} kind */
  const drawRobot = (centre, kind) => {
    const [name, colour] = robotKinds[kind];
    pen.circle(centre, Math.max(dials[`${name}_radius`], 2.5 * pen.pixel), colour, `${colour}70`);
  };
  pen.field(0, 0, run.width, run.height);

  for (const wall of tables.walls) pen.box(place(wall), wall.width / cellsPerUnit, wall.height / cellsPerUnit, "#141c48");
  for (const pad of tables.pads) pen.circle(place(pad), 4 * pen.pixel, pad.opens_at ? robotKinds[pad.kind][1] : "#303c73");
  for (const beacon of tables.beacons) pen.orb(place(beacon), dials.beacon_radius, beacon.charge < fullCharge ? "#ff3348" : "#3db8ff");
  for (const pickup of tables.pickups) pen.orb(place(pickup), dials.pickup_radius, powerColours[pickup.power]);
  for (const blip of tables.blips) drawRobot({ x: (blip.column + 0.5) * blipUnits, y: (blip.row + 0.5) * blipUnits }, blip.kind);
  for (const robot of tables.robots) drawRobot(place(robot), robot.kind);
  for (const bolt of tables.bolts) pen.orb(flown(bolt, dials.bolt_speed), dials.bolt_radius, colours.ember);
  for (const bullet of tables.bullets) pen.circle(flown(bullet, dials.bullet_speed), 0, "transparent", sideColour(bullet.seat));
  for (const drone of tables.drones) pen.arrow(place(drone), dials.drone_radius, toAngle(drone.aim, lineAngles), sideColour(drone.seat));
  const blue = tables.beacons.filter((beacon) => beacon.charge >= fullCharge).length;
  const progress = tables.beacons.length > 0 ? `${blue} of ${tables.beacons.length} beacons` : `wave ${run.wave}`;
  return `${progress} · ${counted(run.robots_left, "robot")} left`;
}
