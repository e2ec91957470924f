// The dialogue's log, the chips under it, and word of waiting or failure.
import { byId, element } from "../base.js";

const PATIENCE = 400; // milliseconds before a wait is worth showing

// The second click of a double click would land on whatever the first had put there.
export const once = (action) => (event) => event.detail > 1 || action();

export function append(...lines) {
  byId("log").append(...lines);
  byId("log").scrollTop = byId("log").scrollHeight;
}

export const said = (text) => element("p", { className: "said" }, text);
export const note = (text) => element("p", { className: "note" }, text);
export const reply = ({ reply, summary }) =>
  element("p", { className: "reply" }, reply, ...summary.map((step) => element("code", {}, `→\u00a0${step}`)));

export function clear() {
  byId("log").replaceChildren(byId("opening"));
  byId("reasons").replaceChildren();
  report("");
}

export function offer(texts, say, areAnswers = false) {
  // A button that is replaced while it is being pressed gets no click.
  const shown = [...byId("examples").children].map((button) => button.textContent);
  if (texts.length && JSON.stringify(shown) === JSON.stringify(texts)) return;
  const hadFocus = byId("examples").querySelector(":focus-visible");
  byId("examples").replaceChildren(...texts.map((text) => element("button", { onclick: once(() => say(text)) }, text)));
  byId("examples").classList.toggle("answers", areAnswers);
  byId("examples").scrollLeft = 0;
  if (hadFocus) byId("text").focus();
  append();
}

export function report(message) {
  byId("error").textContent = message;
  append();
}

// Shows `words` in the log for as long as `work` takes, unless that is very short.
export function waitFor(work, words = "Waiting for the server…") {
  const line = element("p", { className: "waiting" }, words);
  const timer = setTimeout(() => append(line), PATIENCE);
  return work.finally(() => {
    clearTimeout(timer);
    line.remove();
  });
}
