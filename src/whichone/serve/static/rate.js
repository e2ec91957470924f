// What keys and clicks do on the rating page.
import { byId, call } from "./base.js";
import { enqueue, tell } from "./rate_queue.js";
import { SCALE, draw, isUnrated, reveal } from "./rate_view.js";

const DOUBLE_CLICK_MS = 500;
const TIMEOUT_SECONDS = 5;

const judge = new URLSearchParams(location.search).get("judge");
const query = new URLSearchParams({ judge });

let view; // what the server last said of the turn on show, and of the judge's progress
let place; // that turn's index, or one past the last for the closing page
let cursor = 0; // the reply that a digit rates
let movedOnAt = -Infinity; // when the page last changed turn by itself

const ask = (path, body) => call(`/api/rating/${path}`, body, TIMEOUT_SECONDS);
const fetchTurn = ({ turn }) => ask(`turns/${turn}?${query}`);
const show = () => draw({ view, place, cursor }, onClick);
const isUnfinished = (turn) => turn.rated < turn.alternatives;
const isClosing = () => place === view.turns.length;

// The next index after `from` that passes `test`, wrapping round; -1 if there is none.
function following(items, from, test) {
  const later = items.findIndex((item, index) => index > from && test(item));
  return later >= 0 ? later : items.findIndex(test);
}

async function open(index, turns = view.turns) {
  if (turns[index]) view = await fetchTurn(turns[index]);
  else if (index !== turns.length || !view.finish) return;
  place = index;
  cursor = Math.max(0, view.alternatives.findIndex(isUnrated));
}

async function move(step) {
  if (!isClosing() && view.alternatives[cursor + step]) cursor += step;
  else {
    const from = place;
    await open(place + step);
    if (place !== from) cursor = step > 0 ? 0 : view.alternatives.length - 1;
  }
}

// Goes to the next unrated reply, in whichever turn that is.
async function moveOn() {
  const next = following(view.alternatives, cursor, isUnrated);
  if (next >= 0) cursor = next;
  else {
    await open(view.finish ? view.turns.length : following(view.turns, place, isUnfinished));
    movedOnAt = performance.now();
  }
}

// Takes in what was rated in another tab.
async function catchUp() {
  if (isClosing()) return;
  const wasUnrated = isUnrated(view.alternatives[cursor]);
  view = await fetchTurn(view.turns[place]);
  const isOvertaken = wasUnrated && !isUnrated(view.alternatives[cursor]);
  if (isOvertaken) await moveOn();
  show();
  if (isOvertaken) reveal();
}

async function rate(row, rating) {
  if (isClosing()) return;
  const { index: alternative, rating: replaces } = view.alternatives[row];
  const vote = { judge, turn: view.turns[place].turn, alternative, rating, replaces };
  view = await ask("ratings", vote).catch(async (error) => {
    if (error.status === 409) await catchUp();
    throw error;
  });
  cursor = row;
  show();
  // Whoever came back to a finished turn may want to change more than one rating.
  const isReviewing = replaces !== null && !view.alternatives.some(isUnrated);
  if (isReviewing && view.alternatives[row + 1]) cursor += 1;
  else await moveOn();
}

function act(action, label = "Loading", { scrolls = true } = {}) {
  enqueue(async () => {
    const from = place;
    await action();
    tell("");
    show();
    if (scrolls || place !== from) reveal();
  }, label);
}

function onClick(clicked, { detail: clicks }) {
  // The second half of a double click or tap may fall on a turn that has just appeared.
  if (clicks > 1 || (clicks && performance.now() - movedOnAt < DOUBLE_CLICK_MS)) return;
  const action = () => clicked.place === place && rate(clicked.row, clicked.rating);
  // Only Enter or Space scrolls: nothing may move under a pointer.
  act(action, "Saving", { scrolls: !clicks });
}

const MOVES = {
  ArrowUp: () => move(-1),
  Backspace: () => move(-1),
  ArrowDown: () => move(1),
  ArrowLeft: () => open(place - 1),
  ArrowRight: () => open(place + 1),
};

function onKey(event) {
  const isDigit = SCALE.includes(Number(event.key));
  const isScrolling = event.target === byId("context") && /^Arrow(Up|Down)/.test(event.key);
  if (event.ctrlKey || event.metaKey || event.altKey || isScrolling) return;
  if (isDigit || MOVES[event.key]) event.preventDefault();
  if (MOVES[event.key]) act(MOVES[event.key]);
  // A digit that is held down would rate replies unread.
  else if (isDigit && !event.repeat) act(() => rate(cursor, Number(event.key)), "Saving");
}

async function start() {
  const turns = await ask(`turns?${query}`);
  await open(Math.max(0, turns.findIndex(isUnfinished)), turns);
  if (view.finish) await open(turns.length);
  byId("previous").onclick = () => act(MOVES.ArrowLeft);
  byId("next").onclick = () => act(MOVES.ArrowRight);
  addEventListener("keydown", onKey);
  const onReturn = () => document.hidden || enqueue(catchUp, "Loading");
  addEventListener("focus", onReturn);
  document.addEventListener("visibilitychange", onReturn);
}

function welcome() {
  byId("welcome").hidden = false;
  byId("name").value = judge ?? "";
  byId("name").focus();
}

if (!judge) welcome();
else {
  act(() =>
    start().catch((error) => {
      welcome();
      throw error;
    }),
  );
}
