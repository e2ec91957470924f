// What every page needs. Strings reach the document only as text nodes, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.append(...children);
  return withAttributes(node, attributes);
}

export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// GETs `path`, or POSTs `body` to it: a Blob as it is, anything else as JSON.
// Throws the server's own message, with its `status`, and gives up after `seconds`.
export async function call(path, body, seconds = 10) {
  const asJson = () => new Blob([JSON.stringify(body)], { type: "application/json" });
  const options = body ? { method: "POST", body: body instanceof Blob ? body : asJson() } : {};
  const signal = AbortSignal.timeout(seconds * 1000);
  const response = await fetch(path, { ...options, signal }).catch(() => {
    throw new Error("the server does not answer");
  });
  const answer = await response.json().catch(() => null);
  if (signal.aborted) throw new Error("the server does not answer");
  if (response.ok) return answer;
  const { status, statusText } = response;
  throw Object.assign(new Error(answer?.detail ?? statusText), { status });
}
