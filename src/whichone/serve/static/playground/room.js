// The scene as the user, and the machine, have rearranged it.

const TOUCHING = 0.06; // metres
const PORTABLE = 0.55; // a thing no larger than this is set down on whatever is beneath it
const HIGHEST_SURFACE = 1.3;
const LINING = 0.01; // the thickness of a container's bottom
const BESIDE = 1.3; // from the speaker, where a scene has no listener
const HAND = 0.4; // out from a person, and down from their eyes
const GAP = 0.15; // between things in a hand
const HOME = 0.05; // a thing that is brought back to within this is as it was

const sizeOf = (thing) => thing.size ?? [0, 0, 0];
const footprint = (thing) => sizeOf(thing)[0] * sizeOf(thing)[1];
const bottom = (thing) => thing.position[2] - sizeOf(thing)[2] / 2;
const top = (thing) => thing.position[2] + sizeOf(thing)[2] / 2;
const isOver = (thing, base) =>
  footprint(thing) < footprint(base) &&
  [0, 1].every((axis) => Math.abs(thing.position[axis] - base.position[axis]) <= sizeOf(base)[axis] / 2);
const rounded = (value) => Math.round(value * 1e4) / 1e4;

export class Room {
  #fixed; #hollow; #first; #floor; #standIn;

  // `opened` is the server's form of a scene, with its `name`, and its `text` if it came as one.
  constructor(opened) {
    this.opened = opened;
    this.scene = structuredClone(opened.scene);
    const { objects, viewer } = this.scene;
    this.things = new Map(objects.map((thing) => [thing.id, thing]));
    this.#first = new Map(opened.scene.objects.map((thing) => [thing.id, thing]));
    [this.#fixed, this.#hollow] = [new Set(opened.fixed), new Set(opened.hollow)];
    this.isPicture = !objects.some((thing) => thing.position) && objects.some((thing) => thing.box);
    this.drawn = objects.filter((thing) => this.isDrawn(thing));
    this.#floor = Math.min(...objects.filter((thing) => thing.position).map(bottom));
    if (viewer?.position) {
      const [[x, y, z], [ahead, aside]] = [viewer.position, headingOf(viewer)];
      this.#standIn = { position: [x + BESIDE * aside, y - BESIDE * ahead, z].map(rounded), facing: viewer.facing };
    }
    if (viewer?.area) this.#standIn = { ...this.#standIn, area: viewer.area };
  }

  get isChanged() {
    return JSON.stringify(this.scene) !== JSON.stringify(this.opened.scene);
  }

  isDrawn = (thing) => Boolean(this.isPicture ? thing.box : thing.position);
  isFixed = (thing) => this.#fixed.has(thing.id);
  isHeld = (thing) => this.scene.listener?.holding?.includes(thing.id) ?? false;

  // Its centre and extent on the plan, whose y is up.
  rectOf(thing) {
    if (thing.position) return { x: thing.position[0], y: thing.position[1], width: sizeOf(thing)[0], height: sizeOf(thing)[1] };
    const [left, upper, right, lower] = thing.box;
    return { x: (left + right) / 2, y: -(upper + lower) / 2, width: right - left, height: lower - upper };
  }

  // `who` is "viewer" or "listener". A speaker who stands for both has the machine beside them until it moves.
  person(who) {
    const own = this.scene[who];
    return who === "listener" && !own?.position ? { ...this.#standIn, ...own } : (own ?? {});
  }

  changePerson(who, fields) {
    this.scene[who] = { ...this.person(who), ...fields };
    if (who === "listener") for (const id of this.scene.listener.holding ?? []) this.handTo(who, this.things.get(id));
  }

  // Puts a thing at a person's left hand, past any that are there already.
  handTo(who, thing) {
    const person = this.person(who);
    if (person.area) thing.area = person.area;
    if (!person.position || !thing.position) return;
    const [[x, y, z], [ahead, aside]] = [person.position, headingOf(person)];
    const spotAt = (reach) => [x - reach * aside, y + reach * ahead, Math.max(z - HAND, this.#floor + 2 * HAND)];
    const isTaken = (spot) => this.drawn.some((other) => other !== thing && Math.hypot(...spot.map((value, axis) => value - other.position[axis])) < GAP);
    let reach = HAND + sizeOf(thing)[0] / 2;
    while (isTaken(spotAt(reach))) reach += GAP;
    this.carry(thing, spotAt(reach));
  }

  // Takes a thing out of the machine's hands, and from what it was stated to be on, in or beside.
  release(thing, load = [thing]) {
    if (this.isHeld(thing)) this.scene.listener.holding = this.scene.listener.holding.filter((id) => id !== thing.id);
    const ids = new Set(load.map(({ id }) => id));
    for (const each of this.things.values()) {
      if (!each.relations) continue;
      const kept = Object.entries(each.relations).map(([name, others]) => [name, [others].flat().filter((id) => ids.has(id) === ids.has(each.id))]);
      each.relations = Object.fromEntries(kept.filter(([, others]) => others.length));
    }
  }

  // The thing, and all that is on or in it.
  loadOf(thing) {
    const rides = (other) =>
      thing.position && other.position
        ? !this.isFixed(other) && !this.isHeld(other) && isOver(other, thing) && bottom(other) > bottom(thing) && bottom(other) < top(thing) + TOUCHING
        : [other.relations?.on, other.relations?.in].flat().includes(thing.id);
    return [thing, ...this.scene.objects.filter(rides)];
  }

  // Moves a thing's centre to a point of the plan, or of the room. Its load goes with it.
  carry(thing, point, load = this.loadOf(thing)) {
    const { x, y } = this.rectOf(thing);
    const by = [point[0] - x, point[1] - y, point.length > 2 ? point[2] - thing.position[2] : 0];
    if (this.isPicture) by.splice(0, 2, ...this.#withinPicture(thing, by));
    for (const each of load) {
      if (each.position) each.position = each.position.map((value, axis) => rounded(value + by[axis]));
      else if (each.box) each.box = each.box.map((value, at) => rounded(at % 2 ? value - by[1] : value + by[0]));
    }
  }

  // Picks a thing up by hand. Returns a function that sets it down at [x, y].
  lift(thing) {
    const load = this.loadOf(thing);
    this.release(thing, load);
    if (!thing.size || Math.max(...thing.size) > PORTABLE) return (point) => this.carry(thing, point, load);
    const bases = this.drawn.filter((other) => !load.includes(other) && !this.isHeld(other) && top(other) < HIGHEST_SURFACE);
    const home = this.#first.get(thing.id).position;
    return ([x, y]) => {
      this.carry(thing, [x, y], load);
      const beneath = bases.filter((base) => isOver(thing, base));
      const levels = beneath.map((base) => (this.#holds(base, thing) ? bottom(base) + LINING : top(base)));
      const hasMoved = (base) => `${base.position}` !== `${this.#first.get(base.id).position}`;
      const isHome = Math.hypot(x - home[0], y - home[1]) < HOME && !beneath.some(hasMoved);
      this.carry(thing, [x, y, isHome ? home[2] : Math.max(this.#floor, ...levels) + thing.size[2] / 2], load);
    };
  }

  #holds(base, thing) {
    return this.#hollow.has(base.id) && Math.max(...sizeOf(base)) <= PORTABLE && [0, 1].every((axis) => thing.size[axis] < sizeOf(base)[axis]);
  }

  #withinPicture({ box: [left, upper, right, lower] }, [x, y]) {
    const { width = Infinity, height = Infinity } = this.scene.image ?? {};
    return [Math.min(Math.max(x, -left), width - right), Math.max(Math.min(y, upper), lower - height)];
  }
}

// The unit vector of a person's facing.
export function headingOf({ facing: [x, y] = [0, 1] }) {
  return [x, y].map((value) => value / Math.hypot(x, y));
}
