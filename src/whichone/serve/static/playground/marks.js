// What the last turn made of each thing, and what each is called.

export const nameOf = (thing) => thing.name ?? thing.label;
export const percent = (chance) => `${Math.round(chance * 100)}%`;

const ROLES = ["pointed", "chosen", "answer", "likely", "goal", "landmark"]; // the first that holds is shown
const NOTHING = { chosen: [], answer: [], steps: [], chances: [], graphs: [] };

const arcsOf = (node) =>
  node.matches.flatMap((match) => match.landmarks.flatMap((to) => [[node.id, to.id], ...arcsOf(to)]));

export class Marks {
  pointed = null; // the thing that was clicked
  trails = []; // [where a thing was, its id]

  constructor({ chosen, answer, steps, chances, graphs, asking, decision } = NOTHING) {
    // Chances matter while there is a question. Those of a chosen set would only be shares of it.
    this.chances = new Map(asking ? chances : []);
    this.arcs = decision === "none" && !asking ? [] : graphs.flatMap(({ graph }) => arcsOf(graph));
    const goals = new Set(steps.flatMap(({ goal }) => goal?.ids ?? []));
    this.ids = { chosen: new Set(chosen), answer: new Set(answer), likely: this.chances, goal: goals, landmark: new Set(this.arcs.map(([, id]) => id)) };
  }

  rolesOf(thing) {
    return ROLES.filter((role) => (role === "pointed" ? thing === this.pointed : this.ids[role].has(thing.id)));
  }

  // Marks a thing's element, and returns its foremost role and its caption.
  apply(node, thing, room) {
    const roles = this.rolesOf(thing);
    const chance = this.chances.get(thing.id);
    for (const role of ROLES) node.classList.toggle(role, roles.includes(role));
    node.classList.toggle("on", thing.attributes?.includes("on") ?? false);
    // The root keeps an outside chance visible.
    node.style.setProperty("--chance", roles.includes("chosen") || roles.includes("answer") ? 1 : Math.sqrt(chance ?? 0));
    const states = [room.isHeld(thing) && "held", ...(thing.attributes ?? []).filter((word) => ["on", "off", "open", "closed"].includes(word))];
    const state = states.filter(Boolean).join(", ");
    return { role: roles[0] ?? "", caption: [nameOf(thing), state && `(${state})`, chance && percent(chance)].filter(Boolean).join(" ") };
  }
}

// A name for each thing that no other has: its colour or area where those differ, and else a number.
export function distinctNames(things) {
  const names = new Map();
  for (const [name, kin] of Map.groupBy(things, nameOf)) {
    const fuller = ({ color, area }) => `${/^[a-z ]+$/i.test(color ?? "") ? `${color} ` : ""}${name}${area ? `, ${area}` : ""}`;
    for (const [full, twins] of Map.groupBy(kin, kin.length > 1 ? fuller : nameOf)) {
      twins.forEach(({ id }, at) => names.set(id, twins.length > 1 ? `${full}, ${at + 1} of ${twins.length}` : full));
    }
  }
  return names;
}
