// The speaker or the machine on the plan, with a handle that turns them.
import { shape } from "../base.js";
import { headingOf } from "./room.js";

const REACH = 38; // pixels from a person to their handle
const TURN = Math.PI / 12;
const LOOKS = {
  viewer: { text: "you", name: "You", body: ["circle", { r: 16 }] },
  listener: { text: "robot", name: "The robot", body: ["rect", { x: -21, y: -13, width: 42, height: 26, rx: 8 }] },
};

export class Person {
  #who; #room; #camera; #turning;

  // `controls` gains what each of the person's elements can do.
  constructor(who, room, camera, controls) {
    [this.#who, this.#room, this.#camera] = [who, room, camera];
    const { text, name, body: [tag, outline] } = LOOKS[who];
    const control = (kind, label, ...parts) => shape("g", { class: kind, role: "button", tabindex: 0, "aria-label": `${name}: ${label}` }, ...parts);
    const body = control("self", "arrow keys move", shape(tag, { ...outline, class: "body" }), shape("text", {}, text));
    const handle = control("handle", "arrow keys turn", shape("circle", { class: "grip", r: 14, cx: REACH }), shape("circle", { class: "body", r: 6, cx: REACH }));
    this.#turning = shape("g", {}, shape("path", { class: "cone", d: "M0 0L44 -28A52 52 0 0 1 44 28Z" }), handle);
    this.node = shape("g", { class: `person ${who}` }, this.#turning, body);
    controls.set(body, { grab: () => this.#walk() });
    controls.set(handle, { grab: () => this.#turn(), nudge: ([x, y]) => this.#face(this.#angle - TURN * (x + y)) });
  }

  get position() {
    return this.#room.isPicture ? undefined : this.#room.person(this.#who).position;
  }

  get #angle() {
    const [x, y] = headingOf(this.#room.person(this.#who));
    return Math.atan2(y, x);
  }

  #walk() {
    const [x, y, z] = this.position;
    return ([across, up]) => this.#room.changePerson(this.#who, { position: [x + across, y + up, z].map((value) => +value.toFixed(3)) });
  }

  #turn() {
    const [x, y] = headingOf(this.#room.person(this.#who)).map((value) => (value * REACH) / this.#camera.scale);
    return ([across, up]) => this.#face(Math.atan2(y + up, x + across));
  }

  #face(angle) {
    this.#room.changePerson(this.#who, { facing: [Math.cos(angle), Math.sin(angle)].map((value) => +value.toFixed(3)) });
  }

  draw() {
    this.node.toggleAttribute("hidden", !this.position);
    if (!this.position) return;
    const [x, y] = this.#camera.toScreen(this.position);
    this.node.style.transform = `translate(${x}px, ${y}px)`;
    this.#turning.setAttribute("transform", `rotate(${(-this.#angle * 180) / Math.PI})`);
    this.#turning.firstChild.toggleAttribute("hidden", !this.#room.person(this.#who).facing);
  }
}
