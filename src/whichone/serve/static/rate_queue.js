// Runs the rating page's actions in order, so a fast typist's digits land where they were meant to.
import { byId } from "./base.js";

const NOTICE_MS = 250; // a shorter wait is not worth a sign
const PATIENCE_MS = 1000; // keys pressed during a longer wait were not meant for what comes after

let queue = Promise.resolve();
let era = 0; // an action is dropped if the era in which it was asked for has ended

// `action` may fail, which drops those behind it: they assumed that the mark had moved on.
export function enqueue(action, label) {
  const asked = era;
  queue = queue.then(async () => {
    if (asked === era) await run(action, label);
    else if (!byId("error").textContent) tell("The server was slow, so a key or click was ignored.");
  });
}

export function tell(problem) {
  byId("error").textContent = problem;
}

async function run(action, label) {
  const start = performance.now();
  const sign = { textContent: `${label}…`, hidden: false };
  const timer = setTimeout(() => Object.assign(byId("waiting"), sign), NOTICE_MS);
  try {
    await action();
    if (performance.now() - start > PATIENCE_MS) era += 1;
  } catch (error) {
    era += 1;
    tell(`${label} failed: ${error.message}.`);
  } finally {
    clearTimeout(timer);
    byId("waiting").hidden = true;
  }
}
