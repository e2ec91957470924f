// Finds each thing's caption a place on the plan where it covers nothing else.
import { shape } from "../base.js";

const MOST_LABELS = 150;
const LONGEST = 28; // characters
const LINE = 16; // pixels
const FONTS = { wide: { plain: "12px", marked: "bold 13px" }, narrow: { plain: "10px", marked: "bold 12px" } }; // as in the style sheet

const area = (box) => box.width * box.height;
const overlaps = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
const holds = (outer, inner) =>
  Math.abs(outer.x - inner.x) <= (outer.width - inner.width) / 2 &&
  Math.abs(outer.y - inner.y) <= (outer.height - inner.height) / 2;
const shortened = (text) =>
  text.length > LONGEST ? `${text.slice(0, LONGEST - 5)}…${text.slice(-4)}` : text;

const pen = new OffscreenCanvas(1, 1).getContext("2d");
const isNarrow = matchMedia("(max-width: 52rem)");

function widthOf(text, role) {
  const font = FONTS[isNarrow.matches ? "narrow" : "wide"][role ? "marked" : "plain"];
  pen.font = `${font} system-ui, sans-serif`;
  return pen.measureText(text).width + 3;
}

// Places for a caption, best first: in the box if it has room, then around it.
function spots(box, width, others) {
  const across = (box.width + width) / 2 + box.gap;
  const down = (box.height + LINE) / 2 + box.gap;
  const at = ([x, y]) => ({ x: box.x + x, y: box.y + y, width, height: LINE });
  const middle = at([0, 0]);
  const isCrowded = others.some((other) => overlaps({ ...middle, height: 2 * LINE }, other));
  const further = [[0, down + LINE], [0, -down - LINE]];
  const around = [[0, down], [0, -down], [across, 0], [-across, 0], [0, down + LINE / 2], ...(box.role ? further : [])].map(at);
  return holds(box, middle) && !isCrowded ? [middle, ...around] : around;
}

// A caption with a `role` may cover things, and any other gives way. None covers another, or `people`.
export function placeLabels(boxes, people, { width, height }) {
  const page = { width, height, x: width / 2, y: height / 2 };
  const inView = boxes.filter((box) => overlaps(box, page) && (box.role || !box.isFixed));
  const taken = [...people];
  const labels = [];
  const importance = ({ role }) => Boolean(role) + (role === "chosen");
  const byImportance = inView.toSorted((a, b) => importance(b) - importance(a));
  for (const box of byImportance.slice(0, MOST_LABELS)) {
    const text = shortened(box.caption);
    const others = inView.filter((other) => other !== box);
    const centre = { ...box, width: 0, height: 0 };
    const bases = others.filter((other) => area(other) > 2 * area(box) && holds(other, centre));
    const obstacles = others.filter((other) => !bases.includes(other));
    const clearOf = (things) => (spot) => !things.some((thing) => overlaps(spot, thing));
    const all = spots(box, widthOf(text, box.role), obstacles).filter((spot) => holds(page, spot)).filter(clearOf(taken));
    const free = all.filter(clearOf(obstacles));
    const crossesNoEdge = (spot) => bases.every((base) => holds(base, spot) || !overlaps(base, spot));
    const spot = free.find((each) => box.role || crossesNoEdge(each)) ?? free[0] ?? (box.role && (all.find(clearOf(obstacles.filter(({ role }) => role))) ?? all[0]));
    if (!spot) continue;
    taken.push(spot);
    labels.push(shape("text", { x: spot.x, y: spot.y, class: box.role && `marked ${box.role}` }, text));
  }
  return labels;
}
