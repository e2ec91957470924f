// Shows the things that have no position, grouped by area.
import { element } from "./base.js";
import { shade } from "./room.js";

export class Areas {
  #nodes = new Map();

  constructor(container, room, on) {
    const unplaced = [...room.things.values()].filter((thing) => !thing.position);
    const cards = [...Map.groupBy(unplaced, (thing) => thing.area)].map(([area, things]) => {
      const isHere = area !== undefined && area === room.viewer.area;
      const title = element("h2", {}, area ?? "No area", isHere ? " · you are here" : "");
      const card = element("div", { className: `area card${isHere ? " here" : ""}` }, title);
      for (const thing of things) {
        const node = element("button", { className: "thing", title: thing.label, onclick: () => on.describe(thing) });
        node.dataset.id = thing.id;
        this.#nodes.set(thing, node);
        card.append(node);
      }
      return card;
    });
    container.replaceChildren(...cards);
  }

  draw(belief) {
    for (const [thing, node] of this.#nodes) node.textContent = shade(node, thing, belief);
  }
}
