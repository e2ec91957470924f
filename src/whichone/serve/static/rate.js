import { byId, call, element } from "./base.js";

const SCALE = [1, 2, 3, 4, 5];
const judge = new URLSearchParams(location.search).get("judge");
const query = new URLSearchParams({ judge });

let turns = []; // the judge's progress through each turn
let place = 0; // the turn on show
let shown; // its context and alternatives
let cursor = 0; // the alternative that a digit rates

// Actions run in order, so a fast typist's digits land where they were meant to. A failure
// drops the actions behind it, which assumed that the cursor had moved on.
let queue = Promise.resolve();
let failures = 0;
function act(action) {
  const failuresBefore = failures;
  queue = queue.then(async () => {
    if (failures !== failuresBefore) return;
    try {
      await action();
      byId("error").textContent = "";
      draw();
    } catch (error) {
      failures += 1;
      byId("error").textContent = `That was not done: ${error.message}.`;
      byId("welcome").hidden = Boolean(shown);
    }
  });
}

const isUnrated = (alternative) => alternative.rating === null;
const isUnfinished = (turn) => turn.rated < turn.alternatives;

// The next index after `from` that passes `test`, wrapping round; -1 if there is none.
function following(items, from, test) {
  const later = items.findIndex((item, index) => index > from && test(item));
  return later >= 0 ? later : items.findIndex(test);
}

async function open(index) {
  if (!turns[index]) return;
  shown = await call(`/api/rating/turns/${turns[index].turn}?${query}`);
  place = index;
  cursor = Math.max(0, shown.alternatives.findIndex(isUnrated));
}

async function move(step) {
  if (shown.alternatives[cursor + step]) cursor += step;
  else if (turns[place + step]) {
    await open(place + step);
    cursor = step > 0 ? 0 : shown.alternatives.length - 1;
  }
}

async function rate(row, rating) {
  const turn = turns[place];
  const alternative = shown.alternatives[row];
  const vote = { judge, turn: turn.turn, alternative: alternative.index, rating };
  await call("/api/rating/ratings", vote);
  const isNew = isUnrated(alternative);
  alternative.rating = rating;
  turn.rated += isNew;
  const next = following(shown.alternatives, row, isUnrated);
  cursor = next >= 0 ? next : row;
  // Whoever came back to a finished turn may want to change more than one rating.
  if (next < 0 && isNew) await open(following(turns, place, isUnfinished));
}

function drawAlternative({ text, rating }, row) {
  const drawnFor = shown;
  const buttons = SCALE.map((value) => {
    // The second half of a double click must not rate the next turn.
    const onclick = () => act(() => shown === drawnFor && rate(row, value));
    return element("button", { onclick, ariaPressed: String(value === rating) }, value);
  });
  return element(
    "li",
    { ariaCurrent: String(row === cursor) },
    element("span", { className: "text" }, text),
    element("span", { className: "scale", role: "group", ariaLabel: text }, ...buttons),
  );
}

function draw() {
  const sum = (field) => turns.reduce((total, turn) => total + turn[field], 0);
  const [value, max] = [sum("rated"), sum("alternatives")];
  byId("work").hidden = byId("who").hidden = false;
  byId("judge").textContent = judge;
  byId("place").textContent = `Turn ${place + 1} of ${turns.length}`;
  byId("previous").disabled = place === 0;
  byId("next").disabled = place === turns.length - 1;
  Object.assign(byId("progress"), { max, value });
  byId("count").textContent =
    value < max ? `${value} of ${max} rated and saved` : `All ${max} rated and saved. Thank you.`;
  byId("context-title").hidden = shown.context.length === 0;
  byId("context").replaceChildren(...shown.context.map((line) => element("p", {}, line)));
  byId("alternatives").replaceChildren(...shown.alternatives.map(drawAlternative));
  byId("alternatives").children[cursor].scrollIntoView({ block: "nearest" });
}

const KEYS = {
  ...Object.fromEntries(SCALE.map((value) => [value, () => rate(cursor, value)])),
  ArrowUp: () => move(-1),
  Backspace: () => move(-1),
  ArrowDown: () => move(1),
  ArrowLeft: () => open(place - 1),
  ArrowRight: () => open(place + 1),
};

addEventListener("keydown", (event) => {
  if (!shown || !KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A digit that is held down would rate replies unread.
  if (!(event.repeat && SCALE.includes(Number(event.key)))) act(KEYS[event.key]);
});
byId("previous").onclick = () => act(KEYS.ArrowLeft);
byId("next").onclick = () => act(KEYS.ArrowRight);

if (judge) {
  act(async () => {
    turns = await call(`/api/rating/turns?${query}`);
    await open(Math.max(0, turns.findIndex(isUnfinished)));
  });
} else {
  byId("welcome").hidden = false;
}
