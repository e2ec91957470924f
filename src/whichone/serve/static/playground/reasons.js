// Says why a turn went as it did. Its graphs and scores are one click away.
import { element } from "../base.js";
import { percent } from "./marks.js";

const PEOPLE = new Map([["<speaker>", "you"], ["<listener>", "the robot"]]);
const MOST_LISTED = 10;
const KEY = "Each box is a word, and the thing that it was taken for. Each number is how well that part fits, from 0 to 1.";

// The noun is the node itself, and "wording" and "sentence" score the description as a whole.
const isBranch = ({ matcher }) => !["word", "wording", "sentence"].includes(matcher);

function drawGraph(node, names) {
  const branches = node.matches.filter(isBranch).map(({ matcher, words, negated, score, landmarks }) => {
    const said = element("span", {}, `${negated ? "not " : ""}${words || matcher.replaceAll("_", " ")} `, element("small", {}, score.toFixed(2)));
    return element("li", {}, said, ...landmarks.map((each) => drawGraph(each, names)));
  });
  const noun = PEOPLE.get(node.noun) ?? (node.noun || "thing");
  const name = node.id ? names.get(node.id) : "not in the scene";
  const label = element("span", { className: "node" }, element("b", {}, noun), ...(name ? [" ", element("small", {}, `→ ${name}`)] : []));
  return element("div", {}, label, branches.length ? element("ul", {}, ...branches) : "");
}

function drawChance([id, chance], names) {
  const meter = element("span", { className: "meter" });
  meter.style.setProperty("--share", percent(chance));
  return element("li", {}, element("span", {}, names.get(id)), meter, element("b", {}, percent(chance)));
}

export function drawReasons(said, { reasons, graphs, chances, asking }, names) {
  const entry = element("li", {}, element("q", {}, said), ...reasons.map((sentence) => element("p", {}, sentence)));
  if (!graphs.length) return entry;
  const trees = graphs.map(({ role, graph }) => element("div", { className: `graph ${role}` }, drawGraph(graph, names)));
  const rivals = asking ? chances.slice(0, MOST_LISTED).map((each) => drawChance(each, names)) : [];
  const scores = [...trees, element("p", { className: "faint" }, KEY), element("ol", { className: "candidates" }, ...rivals)];
  entry.append(element("details", {}, element("summary", {}, "Graph and scores"), ...scores));
  return entry;
}
