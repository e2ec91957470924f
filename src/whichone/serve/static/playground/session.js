// One conversation about one scene.
import { byId, call } from "../base.js";
import { Areas } from "./areas.js";
import { carryOut } from "./deeds.js";
import { distinctNames, Marks, nameOf } from "./marks.js";
import { Plan } from "./plan.js";
import { drawReasons } from "./reasons.js";
import { Room } from "./room.js";
import * as talk from "./talk.js";

const SETTLED = 200; // milliseconds without a move, after which its effects are worked out

const isRequest = ({ steps }) => steps.some(({ action }) => action !== "identify");

export class Session {
  #names; #areas; #settling;
  #marks = new Marks();
  #state = null; // the conversation's, which the server hands back with each turn
  #last = null; // the last turn, if it may come out otherwise when things move
  #isBusy = false;
  #isOver = false;
  #prompts = 0; // counts calls for chips, of which only the latest is shown

  constructor(opened) {
    this.room = new Room(opened);
    this.#names = distinctNames(this.room.scene.objects);
    const on = { point: (thing) => this.point(thing), move: () => this.#moved() };
    this.plan = new Plan(byId("plan"), this.room, this.#names, on);
    this.#areas = new Areas(byId("areas"), this.room, this.#names, on);
    byId("stage").hidden = byId("zoom").hidden = byId("drag-hint").hidden = this.room.drawn.length === 0;
    talk.clear();
    talk.offer([]);
    this.#show();
    byId("areas").scrollTop = 0;
    this.plan.fit();
    this.#suggest();
  }

  // Answers that are still on their way are then dropped.
  end() {
    this.#isOver = true;
  }

  // Takes `words`, which are a `text` or an `nbest`. Resolves to whether they were answered.
  async say(words) {
    if (this.#isBusy) return false;
    const request = { ...words, state: this.#state };
    const text = words.text ?? words.nbest[0]?.text ?? "(silence)";
    const line = talk.said(text);
    talk.report("");
    talk.append(line);
    const isPointing = Boolean(this.#marks.pointed);
    const result = await this.#turn(request);
    if (!result) {
      line.remove();
      if (!this.#isOver) byId("text").value ||= text;
      return false;
    }
    // A request has been carried out, and cannot be taken back.
    this.#last = isRequest(result) || isPointing ? null : { request, text, result };
    this.#take(text, result);
    return true;
  }

  point(thing = null) {
    if (thing === this.#marks.pointed) return;
    this.#marks.pointed = thing;
    byId("description").textContent = thing ? `${nameOf(thing)}…` : "";
    this.#show();
    this.#suggest();
  }

  async #turn(request) {
    this.#isBusy = true;
    try {
      const result = await talk.waitFor(call("/api/page/turn", { ...request, scene: this.room.scene, clicked: this.#marks.pointed?.id }));
      return this.#isOver ? null : result;
    } catch (error) {
      if (!this.#isOver) talk.report(`That was not answered: ${error.message}.`);
      return null;
    } finally {
      this.#isBusy = false;
    }
  }

  #take(text, result) {
    const { room } = this;
    const centreOf = (thing) => [room.rectOf(thing).x, room.rectOf(thing).y];
    const before = result.chosen.map((id) => room.things.get(id)).filter(room.isDrawn).map((thing) => [centreOf(thing), thing.id]);
    const notes = carryOut(room, result.steps);
    this.#state = result.state;
    this.#marks = new Marks(result);
    this.#marks.trails = before.filter(([point, id]) => `${point}` !== `${centreOf(room.things.get(id))}`);
    // The words that found a thing may not be true of where it is now.
    if (this.#marks.trails.length) this.#marks.arcs = [];
    talk.offer([]);
    talk.append(talk.reply(result), ...notes.map(talk.note));
    byId("reasons").prepend(drawReasons(text, result, this.#names));
    byId("reasons").scrollTop = 0;
    this.#show({ isNews: true, isGradual: isRequest(result) });
    this.#suggest();
  }

  #show({ isNews = false, isGradual = false } = {}) {
    byId("pointing").hidden = !this.#marks.pointed;
    this.plan.show(this.#marks, isNews, isGradual);
    this.#areas.show(this.#marks, isNews);
  }

  #moved() {
    this.#marks.trails = [];
    this.#show();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#reconsider(), SETTLED);
  }

  // If the last words now mean something else, the dialogue and the plan both follow.
  async #reconsider() {
    if (this.#isOver) return;
    if (!this.#last || this.#isBusy || this.#marks.pointed) return this.#suggest();
    const last = this.#last;
    const result = await call("/api/page/turn", { ...last.request, scene: this.room.scene }).catch(() => null);
    if (this.#isOver || this.#isBusy || last !== this.#last) return;
    const gist = ({ decision, chosen, answer, state }) => JSON.stringify([decision, chosen, answer, state.question]);
    // A move never sets off a request that was still being asked about.
    if (!result || isRequest(result) || gist(result) === gist(last.result)) return this.#suggest();
    last.result = result;
    talk.append(talk.note(`After that move, “${last.text}” comes out differently.`));
    this.#take(last.text, result);
  }

  async #suggest() {
    const [prompt, { pointed }] = [++this.#prompts, this.#marks];
    const isLatest = () => prompt === this.#prompts && !this.#isOver;
    try {
      const { texts, description } = await call("/api/page/suggest", { scene: this.room.scene, state: this.#state, clicked: pointed?.id });
      if (!isLatest()) return;
      if (pointed) byId("description").textContent = this.room.isDrawn(pointed) ? `Pointing at ${description}` : `That is ${description}`;
      talk.offer(texts, (text) => this.say({ text }), Boolean(this.#state?.question));
    } catch (error) {
      if (isLatest()) talk.report(`There are no examples to show: ${error.message}.`);
    }
  }
}
