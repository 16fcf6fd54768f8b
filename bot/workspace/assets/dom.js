/** Builds an element. Strings become text nodes, so nobody's words are ever read as HTML. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(3).filter(Boolean));
  return element;
}

/** Calls the demo's API, and shows what went wrong if anything does. */
export async function call(path, body) {
  const problem = document.querySelector("#problem");
  const request = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const answer = await fetch(`/demo/api/${path}`, request)
    .then((response) => response.json())
    .catch((error) => ({ error: error.message }));
  problem.textContent = answer.error ?? "";
  return answer.error ? null : answer;
}

/** Reads from the API. Null while the demo restarts, which is no problem to show. */
export function peek(path) {
  return fetch(`/demo/api/${path}`)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}
