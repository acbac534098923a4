// Moving about on one card: steps to another place, and searches whose results are steps.
import { draftOf, fillIn, keepDraft } from "./drafts.js";
import { holdKeys, rest, speak } from "./keys.js";
import { ask, replaceParts } from "./server.js";

const TYPING_PAUSE_MS = 80;
let stepping, searching, pause;

const currentCard = () => document.getElementById("card");
const hereOn = (card) => card.querySelector("[data-here]")?.dataset.here ?? card.dataset.address;

// The drawing depends on the fields with data-redraws, so they go with every step.
function withFields(address, fields) {
  const url = new URL(address, location);
  for (const { name, value, type, checked } of fields) {
    if (type !== "checkbox") url.searchParams.set(name, value);
    else if (checked && !url.searchParams.has(name, value)) url.searchParams.append(name, value);
  }
  return url;
}

export async function step(address, restored = {}) {
  const card = currentCard();
  const url = withFields(address ?? hereOn(card), card.querySelectorAll("[data-redraws]"));
  const goOn = holdKeys();
  stepping?.abort();
  const { signal } = (stepping = new AbortController());
  card.dataset.begun = "";
  try {
    const answer = await ask(url, { headers: { "HX-Target": "step" }, signal });
    const draft = { ...restored, ...draftOf(card) };
    for (const part of replaceParts(card, answer)) fillIn(part, draft);
    card.dataset.step = url;
    keepDraft(card);
    hideTrouble();
    card.dispatchEvent(new Event("card:drawn", { bubbles: true }));
  } catch (error) {
    if (signal.aborted) return;
    showTrouble(error.message);
    card.dispatchEvent(new Event("card:lost", { bubbles: true }));
  } finally {
    goOn();
  }
}

const resultsOf = (box) => document.getElementById(box.getAttribute("aria-controls"));

async function search(box) {
  const card = currentCard();
  const fields = [...card.querySelectorAll("[data-redraws]"), ...box.parentElement.querySelectorAll("select"), box];
  const url = withFields(hereOn(card), fields);
  url.pathname = box.dataset.search;
  clearTimeout(pause);
  searching?.abort();
  const { signal } = (searching = new AbortController());
  try {
    const answer = await ask(url, { signal });
    if (!box.isConnected) return;
    resultsOf(box).replaceChildren(answer);
    resultsOf(box).dataset.for = url.searchParams.get(box.name);
    moveThroughResults(box, 1);
  } catch (error) {
    if (signal.aborted) return;
    showTrouble(error.message);
    card.dispatchEvent(new Event("card:lost", { bubbles: true }));
  }
}

function moveThroughResults(box, by) {
  const rows = [...resultsOf(box).querySelectorAll("li")];
  const next = rows.at((rows.findIndex((row) => row.ariaCurrent) + by) % rows.length);
  for (const row of rows) row.ariaCurrent = row === next ? "true" : null;
  next?.scrollIntoView({ block: "nearest" });
  speak(next);
}

// Enter may come before the results of what was typed, and then it waits for them.
async function pickResult(box) {
  const results = resultsOf(box);
  const goOn = holdKeys();
  box.blur();
  if (results.dataset.for !== box.value) await search(box);
  const link = results.dataset.for === box.value && results.querySelector("[aria-current] a");
  if (link) link.click();
  else box.focus();
  goOn();
}

function closeSearches() {
  clearTimeout(pause);
  searching?.abort();
  for (const box of document.querySelectorAll("[data-search]")) {
    box.value = "";
    resultsOf(box).replaceChildren();
    delete resultsOf(box).dataset.for;
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-search]")) return;
  clearTimeout(pause);
  pause = setTimeout(() => search(target), TYPING_PAUSE_MS);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-redraws]:not([type=checkbox])")) step();
  const box = target.matches("select") && target.parentElement.querySelector("[data-search]");
  if (box?.value) search(box);
});

document.addEventListener("card:key", (event) => {
  const { target: box, detail: key } = event;
  if (!box.matches("[data-search]")) return;
  if (key === "Escape") return closeSearches();
  if (key === "Enter") pickResult(box);
  else if (key === "ArrowDown" || key === "ArrowUp") moveThroughResults(box, key === "ArrowDown" ? 1 : -1);
  else return;
  event.preventDefault();
});

// A dialog's search starts afresh each time.
document.addEventListener(
  "close",
  ({ target: dialog }) => {
    if (!dialog.querySelector("[data-search]")) return;
    closeSearches();
    for (const select of dialog.querySelectorAll("select")) select.selectedIndex = 0;
  },
  true,
);

// A link to the card's own address is a step.
document.addEventListener("click", (event) => {
  const link = event.target.closest("#review a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const url = new URL(link.href);
  if (url.pathname !== location.pathname || url.searchParams.get("word") !== currentCard().dataset.word) return;
  event.preventDefault();
  link.closest("dialog")?.close();
  closeSearches();
  rest();
  step(link.href);
});
