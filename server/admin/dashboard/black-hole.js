// Draws the tables of common/games/black_hole.h.
import { along, colours, sideColour, ticksPerS, toAngle } from "./pen.js";

const cellsPerPx = 8;
const angleCells = 256;

/** @param {import("./api.js").Row} row */
const place = (row) => ({ x: row.x / cellsPerPx, y: row.y / cellsPerPx });

/** @type {import("./pen.js").Painter} */
export function paint(pen, { tick, dials, tables }) {
  const [arena] = tables.arena;
  const sides = new Map(tables.seats.map((seat) => [seat.id, seat.side]));
  /** @param {import("./api.js").Row} row */
  const colourOf = (row) => sideColour(sides.get(row.seat) || 0);
  pen.field(-dials.width / 2, -dials.height / 2, dials.width, dials.height);

  const hole = { x: 0, y: 0 };
  const holeRadius = arena.hole_radius / cellsPerPx;
  pen.glow(hole, 1.3 * (holeRadius + dials.capture_gap), colours.violet);
  pen.circle(hole, holeRadius + dials.capture_gap, `${colours.danger}a0`);
  pen.glow(hole, 2.4 * holeRadius, colours.ember);
  pen.circle(hole, holeRadius, "#ffe2d0", "#000");

  for (const meteor of tables.meteors) {
    const flownS = (tick - meteor.since) / ticksPerS;
    const now = place({ x: meteor.x + meteor.x_per_s * flownS, y: meteor.y + meteor.y_per_s * flownS });
    pen.circle(now, meteor.radius / cellsPerPx, colours.ember, "#3a2a28");
  }
  for (const bomb of tables.bombs) {
    pen.orb(place(bomb), dials.bomb_radius, colourOf(bomb));
    pen.circle(place(bomb), dials.bomb_trigger_radius, `${colourOf(bomb)}50`);
  }
  for (const bullet of tables.bullets)
    pen.line(place(bullet), along(place(bullet), toAngle(bullet.heading, angleCells), -4 * pen.pixel), colourOf(bullet), 2);
  for (const ship of tables.ships) {
    const facing = toAngle(ship.facing, angleCells);
    if (ship.thrusting) pen.orb(along(place(ship), facing, -dials.ship_radius), 0, colours.ember);
    pen.arrow(place(ship), dials.ship_radius, facing, colourOf(ship));
  }

  const scoresBySide = new Map(tables.seats.map((seat) => [seat.side, seat.score]));
  return `round ${arena.round} · score ${[...scoresBySide.values()].join("–")}`;
}
