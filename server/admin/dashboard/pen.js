// Glowing shapes on a canvas, in a game's own units and the colours of client/gfx/palette.h.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {(pen: Pen, picture: import("./api.js").Picture) => string} Painter Draws one picture, and returns its caption.
 */

export const ticksPerS = 60;
export const colours = { wall: "#4a6bff", danger: "#ff4d66", ember: "#ff9a3d", violet: "#7a4dff", text: "#eaf0ff" };
const sides = ["#3db8ff", "#ff5277", "#6bf07a", "#ffcc3d", "#c48bff", "#f2f2f2"];
const marginPx = 8;

/** @param {number} side */
export const sideColour = (side) => sides[side % sides.length];

/** @param {number} steps @param {number} stepsPerTurn */
export const toAngle = (steps, stepsPerTurn) => (2 * Math.PI * steps) / stepsPerTurn;

/** @param {Point} from @param {number} angle @param {number} distance @returns {Point} */
export const along = (from, angle, distance) => ({
  x: from.x + Math.cos(angle) * distance,
  y: from.y + Math.sin(angle) * distance,
});

export class Pen {
  /**
   * Clears the canvas.
   * @param {HTMLCanvasElement} canvas
   */
  constructor(canvas) {
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    // One CSS pixel in the game's units. Lines and the smallest shapes are sized by it, to stay visible.
    this.pixel = 1;
  }

  /**
   * Fits the field to the canvas, draws it, and keeps later shapes inside it.
   * @param {number} left @param {number} top @param {number} width @param {number} height
   */
  field(left, top, width, height) {
    const { context } = this;
    const { canvas } = context;
    const margins = 2 * marginPx * devicePixelRatio;
    const scale = Math.min((canvas.width - margins) / width, (canvas.height - margins) / height);
    this.pixel = devicePixelRatio / scale;
    context.translate(canvas.width / 2, canvas.height / 2);
    context.scale(scale, scale);
    context.translate(-left - width / 2, -top - height / 2);
    context.lineCap = context.lineJoin = "round";

    this.box({ x: left, y: top }, width, height, "#080c20");
    context.clip();
    const columns = 16;
    const step = width / columns;
    for (let x = left + step; x < left + width; x += step) this.line({ x, y: top }, { x, y: top + height }, "#3450d030");
    for (let y = top + ((height / 2) % step); y < top + height; y += step) this.line({ x: left, y }, { x: left + width, y }, "#3450d030");
  }

  /** @param {string} stroke @param {string} [fill] @param {number} [widthPx] */
  paint(stroke, fill = "transparent", widthPx = 1) {
    this.context.fillStyle = fill;
    this.context.fill();
    this.context.strokeStyle = stroke;
    this.context.lineWidth = widthPx * this.pixel;
    this.context.stroke();
  }

  /** @param {Point} corner @param {number} width @param {number} height @param {string} fill */
  box(corner, width, height, fill) {
    this.context.beginPath();
    this.context.rect(corner.x, corner.y, width, height);
    this.paint(colours.wall, fill);
  }

  /** @param {Point} from @param {Point} to @param {string} colour @param {number} [widthPx] */
  line(from, to, colour, widthPx) {
    this.context.beginPath();
    this.context.moveTo(from.x, from.y);
    this.context.lineTo(to.x, to.y);
    this.paint(colour, undefined, widthPx);
  }

  /** @param {Point} centre @param {number} radius @param {string} stroke @param {string} [fill] */
  circle(centre, radius, stroke, fill) {
    this.context.beginPath();
    this.context.arc(centre.x, centre.y, Math.max(radius, this.pixel), 0, 2 * Math.PI);
    this.paint(stroke, fill, 1.25);
  }

  /** @param {Point} centre @param {number} radius @param {string} colour As #rrggbb. */
  glow(centre, radius, colour) {
    const light = this.context.createRadialGradient(centre.x, centre.y, 0, centre.x, centre.y, radius);
    light.addColorStop(0, `${colour}90`);
    light.addColorStop(1, `${colour}00`);
    this.context.fillStyle = light;
    this.context.fillRect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius);
  }

  /** @param {Point} centre @param {number} radius @param {string} colour As #rrggbb. */
  orb(centre, radius, colour) {
    const seen = Math.max(radius, 1.5 * this.pixel);
    this.glow(centre, 3 * seen, colour);
    this.circle(centre, seen, colour, colour);
  }

  /** @param {Point} centre @param {number} radius @param {number} angle @param {string} colour As #rrggbb. */
  arrow(centre, radius, angle, colour) {
    const seen = Math.max(radius, 5 * this.pixel);
    this.glow(centre, 2.6 * seen, colour);
    this.context.beginPath();
    for (const [turn, reach] of [[0, 1.3], [2.4, 1.1], [Math.PI, 0.35], [-2.4, 1.1]]) {
      const corner = along(centre, angle + turn, seen * reach);
      this.context.lineTo(corner.x, corner.y);
    }
    this.context.closePath();
    this.paint(colour, `${colour}b0`, 1.25);
  }
}
