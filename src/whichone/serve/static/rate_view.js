// Draws the rating page.
import { byId, element } from "./base.js";

export const SCALE = [1, 2, 3, 4, 5];
export const isUnrated = (alternative) => alternative.rating === null;

const list = byId("alternatives");
let drawnPlace;

// `place` is the turn on show, or one past the last for the closing page.
export function draw({ view, place, cursor }, onRate) {
  const isClosing = place === view.turns.length;
  byId("welcome").hidden = true;
  byId("work").hidden = byId("who").hidden = false;
  byId("judge").textContent = view.judge;
  byId("finish").hidden = !isClosing;
  list.hidden = byId("guide").hidden = isClosing;
  byId("context").hidden = byId("context-title").hidden = isClosing || !view.context.length;
  drawProgress(view, place);
  if (isClosing) drawFinish(view.finish);
  // Within a turn the buttons are kept, or a click that had begun on one would be lost.
  else if (place !== drawnPlace) drawTurn(view, place, onRate);
  drawnPlace = place;
  if (!isClosing) view.alternatives.forEach(({ rating }, row) => mark(row, rating, row === cursor));
}

// Brings the marked reply into view, and to a screen reader's notice.
export function reveal() {
  const target = list.hidden ? byId("finish") : list.querySelector("[aria-current=true]");
  if (!document.activeElement.matches("nav button:enabled")) target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

function drawProgress({ turns, finish }, place) {
  const sum = (field) => turns.reduce((total, turn) => total + turn[field], 0);
  const [value, max] = [sum("rated"), sum("alternatives")];
  const turn = turns[place];
  byId("place").textContent = turn ? `Turn ${place + 1} of ${turns.length}` : "Finished";
  byId("previous").disabled = place === 0;
  byId("next").disabled = place >= turns.length - (finish ? 0 : 1);
  Object.assign(byId("progress"), { max, value });
  byId("count").textContent = finish
    ? `All ${max} rated and saved`
    : `${value} of ${max} saved · ${turn.alternatives - turn.rated} left in this turn`;
}

function drawTurn({ context, alternatives }, place, onRate) {
  byId("context").replaceChildren(...context.map((line) => element("p", {}, line)));
  byId("context").scrollTop = byId("context").scrollHeight;
  const rows = alternatives.map(({ text }, row) => {
    const buttons = SCALE.map((rating) =>
      element("button", { onclick: (click) => onRate({ place, row, rating }, click) }, rating),
    );
    return element(
      "li",
      { tabIndex: -1 },
      element("span", { className: "text" }, text),
      element("span", { className: "scale", role: "group", ariaLabel: text }, ...buttons),
    );
  });
  list.replaceChildren(...rows);
  list.scrollTop = 0;
}

function mark(row, rating, isCurrent) {
  list.children[row].ariaCurrent = String(isCurrent);
  list.children[row].querySelectorAll("button").forEach((button, index) => {
    button.ariaPressed = String(SCALE[index] === rating);
    button.tabIndex = isCurrent ? 0 : -1;
  });
}

function drawFinish({ file, commands }) {
  byId("file").textContent = file;
  byId("commands").replaceChildren(...commands.map((command) => element("code", {}, command)));
}
