// Lets the user open, drop, paste, edit and save a scene.
import { byId, call, element } from "../base.js";
import { once, report } from "./talk.js";

const MOST_BYTES = 2 ** 20; // the server's limit
const UNREADABLE = /^.{1000}/m; // a file on one line
const SCENE = /^["{\s]*objects"?\s*:|"objects"\s*:/m;

// `room()` is the one on show, and `use(opened)` replaces it.
export function setUpEditor(room, use) {
  const [dialog, source] = [byId("editor"), byId("source")];
  let name;

  function edit(text, problem = "") {
    source.value = text;
    byId("editor-error").textContent = problem;
    if (!dialog.open) dialog.showModal();
    source.setSelectionRange(0, 0);
    source.scrollTo(0, 0);
  }

  // A text with a fault stays in the editor, to be put right.
  async function open(text) {
    try {
      const read = await call("/api/page/read", { name, text });
      dialog.close();
      use({ ...read, name, text });
    } catch (error) {
      if (dialog.open && source.value === text) byId("editor-error").textContent = error.message;
      else edit(text, error.message);
    }
  }

  async function openFile(file) {
    if (!file) return;
    if (file.size > MOST_BYTES) return edit(source.value, `${file.name}: the page opens files of up to 1 MiB; give a larger one to \`whichone serve\``);
    name = file.name;
    await file.text().then(open, () => edit(source.value, `${name} cannot be read`));
  }

  byId("edit").onclick = async () => {
    const { opened, isChanged, scene } = room();
    try {
      const isAsWritten = opened.text !== undefined && !isChanged && !UNREADABLE.test(opened.text);
      name = isAsWritten ? opened.name : `${opened.name.replace(/\.[^.]*$/, "")}.yaml`;
      edit(isAsWritten ? opened.text : (await call("/api/page/write", { scene })).text);
    } catch (error) {
      report(`The scene cannot be edited: ${error.message}.`);
    }
  };
  byId("apply").onclick = once(() => open(source.value));
  byId("cancel").onclick = () => dialog.close();
  byId("open").onclick = once(() => byId("file").click());
  byId("file").onchange = ({ target }) => openFile(target.files[0]).then(() => (target.value = ""));
  byId("save").onclick = once(() => {
    const href = URL.createObjectURL(new Blob([source.value], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  });

  document.addEventListener("paste", (event) => {
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text");
    if (event.target === source || !(files.length || SCENE.test(text))) return;
    event.preventDefault();
    name = "pasted.yaml";
    if (files.length) openFile(files[0]);
    else open(text);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openFile(event.dataTransfer.files[0]);
    });
  }
}
