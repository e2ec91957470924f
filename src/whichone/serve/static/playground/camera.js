// Which part of the plan is on the screen. The plan's y is up, and the screen's is down.

const MARGIN = 36; // pixels
const EDGE = 10; // pixels; a thing nearer the edge than this is out of view
const FINEST_GRID = 30; // pixels between lines
const MOST_ZOOM = 16;
const LEAST_ZOOM = 0.6;

function around(rects) {
  const [left, right] = [-1, 1].map((side) => side * Math.max(...rects.map(({ x, width }) => side * x + width / 2)));
  const [near, far] = [-1, 1].map((side) => side * Math.max(...rects.map(({ y, height }) => side * y + height / 2)));
  return { x: (left + right) / 2, y: (near + far) / 2, width: right - left || 1, height: far - near || 1 };
}

export class Camera {
  width = 0; height = 0; scale = 1;
  #whole = 1; // the scale that shows everything
  #centre = [0, 0];

  get isZoomed() {
    return this.scale > this.#whole * 1.01;
  }

  // Shows all of `rects` in a view of this size.
  fit({ width, height }, rects) {
    Object.assign(this, { width, height });
    const all = around(rects);
    this.scale = this.#whole = this.#scaleFor(all, Math.min(MARGIN, width / 18));
    this.#centre = [all.x, all.y];
  }

  // Brings `rects` into view if any is out of it, or if the view is coarser than `scale`.
  reveal(rects, scale = 0) {
    const isInView = ({ x, y }) => this.toScreen([x, y]).every((at, axis) => at > EDGE && at < [this.width, this.height][axis] - EDGE);
    if (!rects.length || (rects.every(isInView) && this.scale >= scale)) return;
    const all = around(rects);
    this.scale = Math.max(Math.min(this.#whole, this.#scaleFor(all, EDGE)), Math.min(Math.max(this.scale, scale), this.#scaleFor(all, 1.5 * MARGIN)));
    this.#centre = [all.x, all.y];
  }

  #scaleFor({ width, height }, margin) {
    return Math.max(1e-12, Math.min((this.width - 2 * margin) / width, (this.height - 2 * margin) / height));
  }

  // The point under `pixel` stays under it.
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const point = this.toPlan(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, LEAST_ZOOM * this.#whole), MOST_ZOOM * this.#whole);
    this.pan(this.toScreen(point).map((at, axis) => pixel[axis] - at));
  }

  pan([right, down]) {
    this.#centre = this.toPlan([this.width / 2 - right, this.height / 2 - down]);
  }

  toScreen([x, y]) {
    return [this.width / 2 + (x - this.#centre[0]) * this.scale, this.height / 2 - (y - this.#centre[1]) * this.scale];
  }

  toPlan([x, y]) {
    return [this.#centre[0] + (x - this.width / 2) / this.scale, this.#centre[1] - (y - this.height / 2) / this.scale];
  }

  // A path of lines a power of ten apart.
  get grid() {
    const gap = this.scale * 10 ** Math.ceil(Math.log10(FINEST_GRID / this.scale));
    const [x, y] = this.toScreen([0, 0]);
    let lines = "";
    for (let at = x % gap; at < this.width; at += gap) lines += `M${at} 0V${this.height}`;
    for (let at = y % gap; at < this.height; at += gap) lines += `M0 ${at}H${this.width}`;
    return lines;
  }
}
