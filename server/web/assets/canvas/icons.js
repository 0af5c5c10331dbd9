// The signs on a maze, and in its legend. Each is drawn in a square from -1 to 1.

/**
 * @typedef {import("./surface.js").Surface} Surface
 * @typedef {(context: CanvasRenderingContext2D, surface: Surface) => void} Icon
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} path in SVG's notation
 * @param {number} width
 */
function stroke(context, path, width) {
  context.lineWidth = width;
  context.stroke(new Path2D(path));
}

/** Barriers lie across a passage that runs east. @satisfies {Record<string, Icon>} */
const ICONS = {
  start(context, surface) {
    context.arc(0, 0, 0.72, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = surface.colour("floor");
    context.fill(new Path2D("M-.22 -.36L.4 0L-.22 .36Z"));
  },
  exit(context, surface) {
    context.roundRect(-0.8, -0.8, 1.6, 1.6, 0.22);
    context.fill();
    context.fillStyle = surface.colour("floor");
    for (let square = 0; square < 16; square++) {
      const [column, row] = [square % 4, square >> 2];
      if ((column + row) % 2 === 0) context.fillRect(column * 0.3 - 0.6, row * 0.3 - 0.6, 0.3, 0.3);
    }
  },
  treasure(context) {
    for (let point = 0; point < 10; point++) {
      const reach = point % 2 ? 0.38 : 0.85;
      const angle = (point * Math.PI) / 5;
      context.lineTo(reach * Math.sin(angle), 0.06 - reach * Math.cos(angle));
    }
    context.fill();
  },
  key(context) {
    stroke(context, "M-.14 0A.28 .28 0 1 1 -.7 0A.28 .28 0 1 1 -.14 0H.7V.32M.36 0V.26", 0.19);
  },
  door(context) {
    context.roundRect(-0.3, -0.9, 0.6, 1.8, 0.12);
    context.fill();
  },
  unlocked(context) {
    stroke(context, "M-.22 -.82H.22V.82H-.22Z", 0.08);
  },
  shutGate(context) {
    stroke(context, "M-.17 -.85V.85M.17 -.85V.85M-.3 -.5H.3M-.3 0H.3M-.3 .5H.3", 0.15);
  },
  openGate(context) {
    stroke(context, "M-.17 -.85V-.5H.17V-.85M-.17 .85V.5H.17V.85", 0.15);
  },
  monster(context, surface) {
    context.fill(
      new Path2D(
        "M-.58 .66V-.1L-.66 -.76L-.26 -.5Q0 -.6 .26 -.5L.66 -.76L.58 -.1V.66L.29 .44L0 .66L-.29 .44Z",
      ),
    );
    context.fillStyle = surface.colour("floor");
    context.fill(new Path2D("M-.42 -.22L-.08 -.04L-.34 .12ZM.42 -.22L.08 -.04L.34 .12Z"));
  },
  seal(context, surface) {
    context.roundRect(-0.24, -0.9, 0.48, 1.8, 0.1);
    context.fill();
    context.strokeStyle = surface.colour("floor");
    stroke(context, "M0 -.5v.01M0 0v.01M0 .5v.01", 0.22);
  },
  rubble(context) {
    stroke(context, "M-.06 -.6v.01M.1 .02v.01M-.08 .6v.01", 0.5);
    stroke(context, "M.26 -.42v.01M-.28 -.16v.01M-.26 .24v.01M.28 .46v.01", 0.22);
  },
  hole(context) {
    stroke(context, "M0 -.9L-.14 -.72L.14 -.56L0 -.4M0 .9L.14 .72L-.14 .56L0 .4", 0.14);
  },
  sleeper(context, surface) {
    context.fill(new Path2D("M-.72 .66Q-.72 -.2 -.08 -.2Q.56 -.2 .56 .66Z"));
    stroke(context, "M.26 -.76H.66L.26 -.36H.66", 0.11);
    context.strokeStyle = surface.colour("floor");
    stroke(context, "M-.46 .22Q-.33 .36 -.2 .22M.04 .22Q.17 .36 .3 .22", 0.09);
  },
  heading(context) {
    context.fill(new Path2D("M.78 -.22L1.06 0L.78 .22Z"));
  },
  arrow(context) {
    stroke(context, "M-.5 0H.5M.08 -.42L.5 0L.08 .42", 0.2);
  },
  landmark(context) {
    context.fill(new Path2D("M0 -.4L.4 0L0 .4L-.4 0Z"));
  },
  cross(context) {
    stroke(context, "M-.42 -.42L.42 .42M.42 -.42L-.42 .42", 0.24);
  },
  band(context) {
    stroke(context, "M-.5 0H.5", 1);
  },
  path(context) {
    stroke(context, "M-.8 0H.8", 0.34);
  },
};

/**
 * @typedef {object} Sign
 * @property {keyof typeof ICONS} icon
 * @property {string} colour
 * @property {number} [angle]
 * @property {string} [letter] tells the colour to those who cannot see it
 */

/**
 * @param {Surface} surface
 * @param {Sign} sign
 * @param {[number, number]} centre
 * @param {number} size across, in pixels
 */
export function drawSign(surface, { icon, colour, angle = 0, letter }, [x, y], size) {
  const { context } = surface;
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(size / 2, size / 2);
  context.fillStyle = context.strokeStyle = surface.colour(colour);
  context.lineCap = context.lineJoin = "round";
  context.beginPath();
  ICONS[icon](context, surface);
  context.restore();

  const letterSize = size * 0.27;
  if (!letter || letterSize < 7 * surface.ratio) return;
  const [letterX, letterY] = icon === "key" ? [x + size * 0.14, y - size * 0.2] : [x, y];
  if (icon !== "key")
    surface.fillCircle([x, y], letterSize * 0.55, icon === "door" ? colour : "floor");
  context.fillStyle = surface.colour(icon === "door" ? "floor" : colour);
  context.font = surface.font(letterSize, 800);
  context.fillText(letter, letterX, letterY + letterSize * 0.36);
}
