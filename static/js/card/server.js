// Asking the server for pieces of the page.
const PATIENCE_MS = 60_000;
const { offline, failed } = document.getElementById("trouble").dataset;

// Gives the answer's elements. A failure is an Error whose message can be shown.
export async function ask(address, { headers, signal, body } = {}) {
  const signals = [AbortSignal.timeout(PATIENCE_MS), signal].filter(Boolean);
  let response, text;
  try {
    response = await fetch(address, {
      method: body ? "POST" : "GET",
      body,
      headers: { "HX-Request": "true", ...headers },
      signal: AbortSignal.any(signals),
    });
    text = await response.text();
  } catch {
    throw new Error(offline);
  }
  if (!response.ok) {
    const isExplained = response.headers.get("Content-Type")?.startsWith("text/plain");
    throw Object.assign(new Error(isExplained ? text : failed), { isRefusal: response.status === 422 });
  }
  const template = document.createElement("template");
  template.innerHTML = text;
  return document.importNode(template.content, true);
}

// Each element with data-part takes the place of the one with its id. Gives those that did.
export function replaceParts(within, answer) {
  const parts = [...answer.querySelectorAll("[data-part]")].filter(({ id }) => within.querySelector(`#${id}`));
  for (const part of parts) within.querySelector(`#${part.id}`).replaceWith(part);
  return parts;
}
