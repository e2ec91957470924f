// Carries out a turn's steps in the room, as a machine would.
import { nameOf } from "./marks.js";

const SETTINGS = { turn_on: ["on", "off"], turn_off: ["off", "on"], open: ["open", "closed"], close: ["closed", "open"] };
// Which way from a box in a picture each relation lies. Any other is beside it.
const WAYS = { on: [0, 0], in: [0, 0], above: [0, 1], behind: [0, 1], under: [0, -1], front_of: [0, -1], left_of: [-1, 0], right_of: [1, 0] };
const STATED = { front_of: "in_front_of", at: "near" }; // a scene's names for a goal's relations
const EYES = 1.2; // metres above the floor, for a machine whose height is not known
const ELBOW_ROOM = 1.2; // times its own width, which a box takes up beside another

// Returns a note for each step that could not be shown.
export function carryOut(room, steps) {
  return steps.flatMap(({ action, theme, goal }) => {
    const things = (theme?.ids ?? []).map((id) => room.things.get(id));
    if (action === "go") return go(room, goal) ? [] : ["The plan has no free place to stand there."];
    if (action === "take") for (const thing of things) take(room, thing);
    if (SETTINGS[action]) for (const thing of things) set(thing, ...SETTINGS[action]);
    if (!goal || !["put", "bring"].includes(action)) return [];
    const stuck = things.filter((thing, at) => !put(room, thing, goal, goal.points?.[at] ?? goal.point));
    return stuck.map((thing) => `The plan has no free place there, so “${nameOf(thing)}” has not moved.`);
  });
}

function go(room, goal) {
  const mark = room.things.get(goal?.ids?.[0]) ?? (goal?.person ? room.person("viewer") : {});
  const area = goal?.area ?? mark.area;
  if (area && area !== "floor") room.changePerson("listener", { area });
  if (!goal?.point) return Boolean(area);
  const [x, y, floor] = goal.point;
  const way = mark.position ? [mark.position[0] - x, mark.position[1] - y] : [];
  const facing = way.some(Boolean) && room.scene.viewer ? way : room.person("listener").facing;
  room.changePerson("listener", { position: [x, y, room.person("listener").position?.[2] ?? floor + EYES], facing });
  return true;
}

function take(room, thing) {
  if (room.isFixed(thing)) return;
  room.release(thing, room.loadOf(thing));
  room.changePerson("listener", { holding: [...(room.person("listener").holding ?? []), thing.id] });
}

function set(thing, state, opposite) {
  thing.attributes = [...(thing.attributes ?? []).filter((word) => word !== state && word !== opposite), state];
}

function put(room, thing, goal, point) {
  const mark = room.things.get(goal.ids?.[0]);
  const isDrawn = room.isDrawn(thing);
  const isPlaced = point || (goal.person ? room.person("viewer").position : room.isPicture && mark?.box);
  if (room.isFixed(thing) || (isDrawn && !isPlaced)) return false;
  const load = room.loadOf(thing);
  room.release(thing, load);
  if (goal.person) room.handTo("viewer", thing);
  else if (isDrawn) room.carry(thing, point ?? besideBox(room, thing, mark, goal.relation), load);
  else if (mark && !load.includes(mark)) thing.relations = { [STATED[goal.relation] ?? goal.relation]: goal.ids };
  const area = goal.person ? thing.area : (mark?.area ?? goal.area);
  if (area && area !== "floor") {
    const floor = room.scene.objects.find((other) => other.area === area && !load.includes(other))?.floor;
    for (const each of load) Object.assign(each, { area, floor });
  }
  return true;
}

function besideBox(room, thing, mark, relation) {
  const [own, other] = [thing, mark].map((each) => room.rectOf(each));
  const spot = ([across, up]) => ({
    ...own,
    x: other.x + (across * (other.width + ELBOW_ROOM * own.width)) / 2,
    y: other.y + (up ? up * (other.height + own.height) : Math.abs(across) * (own.height - other.height)) / 2,
  });
  const covered = (at) =>
    room.drawn.filter((each) => each !== thing).map((each) => room.rectOf(each))
      .filter((it) => Math.abs(it.x - at.x) < (it.width + at.width) / 2 && Math.abs(it.y - at.y) < (it.height + at.height) / 2).length;
  const isOut = ({ x }) => x < own.width / 2 || x + own.width / 2 > room.scene.image?.width;
  const ways = WAYS[relation] ? [WAYS[relation]] : [WAYS.left_of, WAYS.right_of];
  const [{ x, y }] = ways.map(spot).sort((a, b) => isOut(a) - isOut(b) || covered(a) - covered(b));
  return [x, y];
}
