// Finds each thing's caption a place on the plan where it covers nothing else.
import { shape } from "./base.js";

const MOST_LABELS = 80;
const LONGEST = 28; // characters
const LINE = 14; // pixels

const area = (box) => box.width * box.height;
const overlaps = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
const holds = (outer, inner) =>
  Math.abs(outer.x - inner.x) <= (outer.width - inner.width) / 2 &&
  Math.abs(outer.y - inner.y) <= (outer.height - inner.height) / 2;
const shortened = (text) =>
  text.length > LONGEST ? `${text.slice(0, LONGEST - 5)}…${text.slice(-4)}` : text;

// Places for a caption, best first: in the box if it has room, then around it.
function spots(box, width, others) {
  const across = (box.width + width) / 2 + box.gap;
  const down = (box.height + LINE) / 2 + box.gap;
  const at = ([x, y]) => ({ x: box.x + x, y: box.y + y, width, height: LINE });
  const middle = at([0, 0]);
  const isCrowded = others.some((other) => overlaps({ ...middle, height: 2 * LINE }, other));
  const around = [[0, down], [0, -down], [across, 0], [-across, 0], [0, down + LINE / 2]].map(at);
  return holds(box, middle) && !isCrowded ? [middle, ...around] : around;
}

// A caption with a `role` is always shown. The others give way where there is no room.
export function placeLabels(boxes, frame) {
  const page = { ...frame, x: frame.width / 2, y: frame.height / 2 };
  const taken = [];
  const labels = [];
  const byImportance = boxes.toSorted((a, b) => Boolean(b.role) - Boolean(a.role));
  for (const box of byImportance.slice(0, MOST_LABELS)) {
    const text = shortened(box.caption);
    const letter = box.role ? 8 : frame.width < 500 ? 5.6 : 6.4;
    const others = boxes.filter((other) => other !== box);
    const centre = { ...box, width: 0, height: 0 };
    const bases = others.filter((other) => area(other) > 2 * area(box) && holds(other, centre));
    const obstacles = others.filter((other) => !bases.includes(other));
    const all = spots(box, text.length * letter, obstacles).filter((spot) => holds(page, spot));
    const free = all.filter((spot) => ![...taken, ...obstacles].some((it) => overlaps(spot, it)));
    const crossesNoEdge = (spot) => bases.every((base) => holds(base, spot) || !overlaps(base, spot));
    const spot = free.find(crossesNoEdge) ?? free[0] ?? (box.role && all[0]);
    if (!spot) continue;
    taken.push(spot);
    labels.push(shape("text", { x: spot.x, y: spot.y, class: box.role }, text));
  }
  return labels;
}
