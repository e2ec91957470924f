// Draws a room from above, or a picture's boxes, and lets things and people be moved.
import { shape, withAttributes } from "../base.js";
import { Camera } from "./camera.js";
import { listen } from "./gestures.js";
import { placeLabels } from "./labels.js";
import { Marks } from "./marks.js";
import { Person } from "./people.js";

// In pixels.
const SMALLEST = 13;
const GLOW = 8;
const PERSON = 44;

const SMALL = 0.1; // square metres
const CROWD = 45; // things
const CROWDED_SCALE = 110; // pixels to a metre, at which one thing in a crowd can be made out
const GLIDE = 800; // milliseconds, as in the style sheet
const COLOURS = { brown: "#96643a", blue: "#2f6fe0", red: "#dc3b32", green: "#3a9a4e" }; // softer than CSS's

function cssColour(colour = "") {
  const css = Array.isArray(colour) ? `rgb(${colour})` : colour.replaceAll(" ", "");
  return Object.hasOwn(COLOURS, css) ? COLOURS[css] : CSS.supports("color", css) ? css : "";
}

const line = (kind, [x1, y1], [x2, y2]) => shape("line", { class: kind, x1, y1, x2, y2 });

function outline({ width, height }, by, x = 0, y = 0) {
  const rx = (Math.max(width, height) === SMALLEST ? SMALLEST / 2 : 3) + by;
  return { x: x - width / 2 - by, y: y - height / 2 - by, width: width + 2 * by, height: height + 2 * by, rx };
}

export class Plan {
  #svg; #room; #people; #gliding;
  #marks = new Marks();
  #camera = new Camera();
  #nodes = new Map();
  #controls = new Map();
  #ground = shape("path", {});
  #notes = shape("g", { class: "notes", "aria-hidden": true });

  // `on.point(thing)` is called for a click, with no thing for one on the ground, and `on.move()` after a move.
  constructor(svg, room, names, on) {
    [this.#svg, this.#room] = [svg, room];
    // Small things go last, so that they are on top and can be reached.
    const areaOf = (thing) => room.rectOf(thing).width * room.rectOf(thing).height;
    const inOrder = room.drawn.toSorted((a, b) => room.isFixed(b) - room.isFixed(a) || areaOf(b) - areaOf(a));
    const things = shape("g", {});
    for (const thing of inOrder) things.append(this.#addThing(thing, names.get(thing.id), on));
    this.#people = ["listener", "viewer"].map((who) => new Person(who, room, this.#camera, this.#controls));
    for (const { node } of this.#people) things.insertBefore(node, things.querySelector(".small:not(.fixed)"));
    this.#ground.setAttribute("class", room.isPicture ? "picture" : "grid");
    svg.replaceChildren(this.#ground, things, this.#notes);
    svg.classList.toggle("crowded", room.drawn.length > CROWD);
    const controlOf = (target) => this.#controls.get(target.closest("[tabindex]")) ?? { press: () => on.point() };
    listen(svg, this.#camera, controlOf, { change: () => this.#draw(), drop: on.move });
  }

  // Shows the whole scene in the space that the plan has.
  fit() {
    const size = this.#svg.getBoundingClientRect();
    if (!size.width || !this.#room.drawn.length) return;
    const rects = this.#room.drawn.map((thing) => this.#room.rectOf(thing));
    for (const { position } of this.#people) if (position) rects.push({ x: position[0], y: position[1], width: 0.4, height: 0.4 });
    const image = this.#room.isPicture && this.#room.scene.image;
    if (image) rects.push({ ...image, x: image.width / 2, y: -image.height / 2 });
    this.#camera.fit(size, rects);
    this.#draw();
  }

  // The view stays as it is while it is zoomed, as when a phone's keyboard opens.
  resize() {
    if (!this.#camera.isZoomed) return this.fit();
    const { width, height } = this.#svg.getBoundingClientRect();
    Object.assign(this.#camera, { width, height });
    this.#draw();
  }

  zoom(factor) {
    this.#camera.zoom(factor);
    this.#draw();
  }

  // `isNews` says that a turn has ended, so what it speaks of is brought into view.
  show(marks, isNews, isGradual) {
    this.#marks = marks;
    if (isNews) {
      const marked = this.#room.drawn.filter((thing) => marks.rolesOf(thing).length);
      const isCrowded = this.#svg.classList.contains("crowded") && !this.#room.isPicture;
      this.#camera.reveal(marked.map((thing) => this.#room.rectOf(thing)), isCrowded ? CROWDED_SCALE : 0);
    }
    this.#draw(isGradual);
  }

  #addThing(thing, name, on) {
    const room = this.#room;
    const parts = ["glow", "box"].map((kind) => shape("rect", { class: kind }));
    const node = shape("g", { class: "thing", "data-id": thing.id, role: "button", tabindex: 0, "aria-label": name }, ...parts, shape("title", {}, name));
    node.classList.toggle("fixed", room.isFixed(thing));
    node.classList.toggle("small", Boolean(thing.position) && room.rectOf(thing).width * room.rectOf(thing).height < SMALL);
    node.style.setProperty("--colour", cssColour(thing.color));
    const grab = () => {
      const [{ x, y }, put] = [room.rectOf(thing), room.lift(thing)];
      return ([across, up]) => put([x + across, y + up]);
    };
    this.#controls.set(node, { press: () => on.point(thing), grab: room.isFixed(thing) ? null : grab });
    node.addEventListener("focus", () => {
      if (!node.matches(":focus-visible")) return;
      this.#camera.reveal([room.rectOf(thing)]);
      this.#draw();
    });
    this.#nodes.set(thing, node);
    return node;
  }

  #draw(isGradual = false) {
    if (!this.#camera.width) return;
    if (isGradual) {
      clearTimeout(this.#gliding);
      this.#gliding = setTimeout(() => this.#svg.classList.remove("gliding"), GLIDE);
      this.#svg.classList.add("gliding");
    }
    const boxes = new Map([...this.#nodes].map(([thing, node]) => [thing.id, this.#drawThing(thing, node)]));
    const marked = [...boxes.values()].filter(({ role }) => role);
    this.#svg.classList.toggle("marked", marked.length > 0);
    this.#ground.setAttribute("d", this.#room.isPicture ? this.#pictureEdge() : this.#camera.grid);
    for (const person of this.#people) person.draw();
    // Outlines go over everything, since a marked thing may lie under others.
    const rings = marked.map((box) => shape("rect", { class: `ring ${box.role}`, ...outline(box, 1, box.x, box.y) }));
    const people = this.#people.filter(({ position }) => position).map(({ position }) => this.#camera.toScreen(position));
    const labels = placeLabels([...boxes.values()], people.map(([x, y]) => ({ x, y, width: PERSON, height: PERSON })), this.#camera);
    this.#notes.replaceChildren(...this.#lines(boxes), ...rings, ...labels);
  }

  #drawThing(thing, node) {
    const rect = this.#room.rectOf(thing);
    const [x, y] = this.#camera.toScreen([rect.x, rect.y]);
    const isFixed = this.#room.isFixed(thing);
    const [width, height] = [rect.width, rect.height].map((length) => Math.max(isFixed ? 4 : SMALLEST, length * this.#camera.scale));
    const [glow, box] = node.children;
    node.style.transform = `translate(${x}px, ${y}px)`;
    withAttributes(box, outline({ width, height }, 0));
    withAttributes(glow, outline({ width, height }, GLOW));
    const { role, caption } = this.#marks.apply(node, thing, this.#room);
    return { x, y, width, height, caption, role, isFixed, gap: role ? GLOW - 2 : 2 };
  }

  #pictureEdge() {
    const { image } = this.#room.scene;
    if (!image) return "";
    const [[left, top], [right, bottom]] = [[0, 0], [image.width, -image.height]].map((point) => this.#camera.toScreen(point));
    return `M${left} ${top}H${right}V${bottom}H${left}Z`;
  }

  #lines(boxes) {
    const { arcs, trails, pointed } = this.#marks;
    const at = (id) => boxes.has(id) && [boxes.get(id).x, boxes.get(id).y];
    const speaker = this.#people.at(-1).position;
    return [
      ...arcs.map(([from, to]) => ["arc", at(from), at(to)]),
      ...trails.map(([point, id]) => ["trail", this.#camera.toScreen(point), at(id)]),
      ["ray", speaker && this.#camera.toScreen(speaker), at(pointed?.id)],
    ].filter(([, from, to]) => from && to).map((ends) => line(...ends));
  }
}
