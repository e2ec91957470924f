// Shows the things that are not on the plan, grouped by area.
import { element } from "../base.js";
import { nameOf } from "./marks.js";

const PEOPLE = { viewer: "you", listener: "robot" };

export class Areas {
  #container; #room;
  #nodes = new Map();
  #grouping;

  constructor(container, room, names, on) {
    [this.#container, this.#room] = [container, room];
    for (const thing of room.scene.objects.filter((each) => !room.isDrawn(each))) {
      const node = element("button", { className: "thing", ariaLabel: names.get(thing.id), onclick: () => on.point(thing) });
      node.dataset.id = thing.id;
      this.#nodes.set(thing, node);
    }
  }

  show(marks, isNews) {
    this.#group();
    for (const [thing, node] of this.#nodes) {
      const places = Object.entries(thing.relations ?? {}).map(([relation, ids]) => {
        const names = [ids].flat().map((id) => nameOf(this.#room.things.get(id)));
        return element("small", {}, `${relation.replaceAll("_", " ")} ${names.join(", ")}`);
      });
      node.replaceChildren(marks.apply(node, thing, this.#room).caption, ...places);
    }
    const first = isNews && [".chosen, .answer", ".likely"].map((marked) => this.#container.querySelector(marked)).find(Boolean);
    if (first) this.#container.scrollTop = Math.max(first.parentNode.offsetTop - 8, first.offsetTop + 2 * first.offsetHeight - this.#container.clientHeight);
  }

  // The cards are made again only after a move, since that loses the focus.
  #group() {
    const whereabouts = Object.keys(PEOPLE).map((who) => [who, this.#room.person(who).area]);
    const grouping = JSON.stringify([whereabouts, [...this.#nodes.keys()].map(({ area }) => area)]);
    if (grouping === this.#grouping) return;
    this.#grouping = grouping;
    const cards = [...Map.groupBy(this.#nodes.keys(), (thing) => thing.area)].map(([area, things]) => {
      const here = whereabouts.filter(([, at]) => area && at === area).map(([who]) => element("span", { className: who }, PEOPLE[who]));
      return element("div", { className: "area card" }, element("h2", {}, area ?? "No area", ...here), ...things.map((thing) => this.#nodes.get(thing)));
    });
    this.#container.replaceChildren(...cards);
  }
}
