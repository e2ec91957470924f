// Starts the page, and joins its controls to the conversation under way.
import { byId, call, element } from "../base.js";
import { setUpEditor } from "./editor.js";
import { setUpMicrophone } from "./microphone.js";
import { Session } from "./session.js";
import { report, waitFor } from "./talk.js";

const ZOOM = 1.6;

const scenes = new Map(); // by the picker's values
let session;

function list(opened) {
  scenes.set(opened.key, opened);
  byId("scenes").replaceChildren(...[...scenes.values()].map(({ key, title }) => element("option", { value: key }, title)));
}

function start(key) {
  session?.end();
  byId("scenes").value = key;
  session = new Session(scenes.get(key));
}

async function load() {
  try {
    const listed = await waitFor(call("/api/page/scenes"));
    listed.scenes.forEach(list);
    start(scenes.has(location.hash.slice(1)) ? location.hash.slice(1) : listed.scenes[0].key);
    if (listed.fault) report(`The served scene cannot be opened: ${listed.fault}.`);
  } catch (error) {
    report(`The scenes were not loaded: ${error.message}. Reload the page to try again.`);
  }
}

const loading = load();

// The text stays in its box until it has been answered.
byId("form").onsubmit = async (event) => {
  event.preventDefault();
  await loading;
  const box = byId("text");
  const typed = box.value;
  if (typed.trim() && (await session?.say({ text: typed.trim() })) && box.value.startsWith(typed)) box.value = box.value.slice(typed.length);
};
byId("scenes").onchange = ({ target: { value } }) => {
  // A reload comes back to the scene that was picked, and else to the served one.
  history.replaceState(null, "", byId("scenes").selectedIndex ? `#${value}` : location.pathname);
  start(value);
};
byId("reset").onclick = () => session && start(byId("scenes").value);
byId("unpoint").onclick = () => session.point();
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || byId("editor").open) return;
  session?.point();
  byId("text").focus();
});
byId("zoom-in").onclick = () => session?.plan.zoom(ZOOM);
byId("zoom-out").onclick = () => session?.plan.zoom(1 / ZOOM);
byId("zoom-fit").onclick = () => session?.plan.fit();
new ResizeObserver(() => session?.plan.resize()).observe(byId("plan"));
setUpMicrophone(byId("microphone"), () => session);
setUpEditor(() => session.room, (opened) => {
  list({ ...opened, key: "own", title: `Yours: ${opened.name}` });
  start("own");
});
