// The card on screen, the cards fetched ahead, and the verdicts on their way to the server.
// Requests go one at a time and in order, so a card that arrives knows of every verdict that is not in `unsaved`.
import { draftKey, draftOf, fillIn, storeDraft, storedDraft } from "./drafts.js";
import { holdKeys, rest } from "./keys.js";
import { ask, replaceParts } from "./server.js";
import { step } from "./steps.js";

const CARDS_AHEAD = 2;
const READING_MS = 250; // nobody reads a card this fast, so a verdict this soon is a double press
const SURPRISE_MS = 600; // a card that comes back takes longer to notice
const RETRY_MS = 3000;
const REMEMBERED = 50; // verdicts that come back whole when they are undone

const byId = (id) => document.getElementById(id);
const page = byId("review");
const returned = []; // cards that come first: not saved, undone, or staying
const ahead = [];
const unsaved = new Set();
const undone = [];
let card = byId("card");
let goOn = null; // set while the screen waits for a card
let requests = Promise.resolve();
let reading;

function inTurn(task) {
  requests = requests.then(task).catch(reportError);
}

// Showing
function show(next) {
  const isBack = "back" in next.dataset;
  card.replaceWith(next);
  card = next;
  card.inert = false;
  setTimeout(() => htmx.process(next), 0); // for its comments, which can wait until it is painted
  scrollTo(0, 0);
  rest();
  guard(isBack ? SURPRISE_MS : READING_MS);
  if (card.failure) showFailure(card.failure);
  else restoreDraft();
  card.dispatchEvent(new Event("card:drawn", { bubbles: true }));
  const release = goOn;
  goOn = null;
  release?.();
}

function guard(milliseconds) {
  delete card.dataset.seen;
  clearTimeout(reading);
  reading = setTimeout(() => (card.dataset.seen = ""), milliseconds);
}

const isSeen = () => "seen" in card.dataset;
const isJustBack = () => "back" in card.dataset && !isSeen();

function restoreDraft() {
  const draft = storedDraft(draftKey(card));
  if ("decided" in card.dataset) delete draft.step; // or Enter would add a sense
  const filled = fillIn(card, draft);
  if (draft.step || filled.some((field) => field.matches("[data-redraws]"))) step(draft.step, draft);
}

// The verdict's own button gets the focus, so that Enter tries that verdict again and no other.
function showFailure({ error, button }) {
  const dialog = button?.closest("dialog");
  const notice = dialog?.querySelector(".failure") ?? byId("failure");
  notice.textContent = button && !error.isRefusal ? `${error.message} ${page.dataset.again}` : error.message;
  notice.hidden = false;
  dialog?.showModal();
  const field = button?.id && card.querySelector(`[data-enter="${button.id}"]`);
  (field || button)?.focus({ preventScroll: true });
  if (error.isRefusal && button) step(); // the wordnet may have changed under the drawing
}

function wait() {
  card.inert = true;
  goOn ??= holdKeys();
}

function advance() {
  if (!goOn || [...unsaved].some((request) => request.waits)) return;
  const next = returned.shift() ?? ahead.shift();
  if (next) show(next);
}

function showState() {
  const failed = [card, ...returned].find((one) => one.failure?.button);
  const saving = byId("saving");
  saving.dataset.state = failed ? "failed" : unsaved.size ? "saving" : "saved";
  saving.querySelector("bdi").textContent = failed?.querySelector("#headword").textContent ?? "";
  byId("redo").hidden = !undone.length;
}

// Fetching ahead. A card names what it shows, and a verdict what it touches. Silence means everything.
const ALL = "*";

function namesIn(elements, attribute) {
  if (!elements.length) return [ALL];
  return elements.flatMap((one) => one.getAttribute(attribute).split(/\s+/)).filter(Boolean);
}

function touchedBy(button) {
  const ticked = "[data-touches]:not(button, :is([type=checkbox], [type=radio]):not(:checked))";
  return namesIn(button.matches("[data-touches]") ? [button] : [...card.querySelectorAll(ticked)], "data-touches");
}

function isOutdated(next) {
  const shown = namesIn([...next.querySelectorAll("[data-shows]")], "data-shows");
  const isTouched = (name) => name === ALL || shown.includes(ALL) || shown.includes(name);
  return [...unsaved].some(({ touches = [ALL] }) => isLast(next) || touches.some(isTouched));
}

async function fetchAhead() {
  while (ahead.length < CARDS_AHEAD && !isLast(ahead.at(-1) ?? (!goOn && card))) {
    const onScreen = goOn ? [] : [card];
    const cards = [...onScreen, ...returned, ...ahead, ...[...unsaved].map((request) => request.card)];
    const url = new URL(page.dataset.queue, location);
    for (const { dataset } of cards) if (dataset.word) url.searchParams.append("keeping", dataset.word);
    let next;
    try {
      next = (await ask(url, { headers: { "HX-Target": "card" } })).getElementById("card");
    } catch (error) {
      if (!goOn) return;
      showTrouble(error.message);
      return setTimeout(() => inTurn(fetchAhead), RETRY_MS);
    }
    if (!isOutdated(next)) ahead.push(next);
    if (goOn) hideTrouble();
    advance();
    if (unsaved.size) break; // a verdict goes first, and more is fetched after it
  }
  page.toggleAttribute("data-stocked", !unsaved.size);
}

const isLast = (one) => one && !one.dataset.word;

// Saving
function send(request) {
  delete card.failure;
  delete card.dataset.back;
  for (const notice of card.querySelectorAll(".failure")) notice.hidden = true;
  card.querySelector("dialog[open]")?.close();
  history.replaceState(null, "", page.dataset.queue);
  unsaved.add(Object.assign(request, { card }));
  const outdated = ahead.findIndex(isOutdated);
  if (outdated >= 0) ahead.splice(outdated);
  page.removeAttribute("data-stocked");
  wait();
  inTurn(() => save(request));
  inTurn(fetchAhead);
  advance();
  showState();
}

async function save(request) {
  try {
    const answer = await ask(request.address, { body: new URLSearchParams(request.body) });
    const back = answer.getElementById("card");
    back?.remove();
    replaceParts(page, answer);
    hideTrouble();
    request.whenSaved(back);
    if (back) returned.unshift(back);
  } catch (error) {
    bringBack(request, error);
  }
  unsaved.delete(request);
  advance();
  showState();
}

// Work that has begun on the next card is not interrupted.
function bringBack({ card: failed, button }, error) {
  failed.failure = { error, button };
  failed.dataset.back = "";
  returned.push(failed);
  if (goOn || card.failure || "begun" in card.dataset || document.querySelector("dialog[open], input:focus, textarea:focus")) return;
  ahead.unshift(card);
  wait();
}

export function decide(button) {
  if (!isSeen()) return;
  const body = new URLSearchParams(new FormData(button.form, button));
  body.set("comment", card.querySelector(".thread textarea")?.value ?? "");
  const verdict = { address: button.form.getAttribute("action"), body: String(body), key: draftKey(card), draft: draftOf(card) };
  const waits = "stays" in button.dataset;
  if ("keepsDraft" in button.dataset) verdict.kept = waits ? { ...verdict.draft, step: undefined } : verdict.draft;
  undone.length = 0;
  send({ ...verdict, button, waits, touches: touchedBy(button), whenSaved: () => remember(verdict) });
}

// Undoing
const remembered = () => JSON.parse(sessionStorage.getItem("verdicts")) ?? [];
const nameOfUndo = (button) => `${location.pathname} ${button?.name} ${button?.value}`;

function remember(verdict) {
  const undoneBy = nameOfUndo(page.querySelector("[data-latest]"));
  storeDraft(verdict.key, verdict.kept);
  sessionStorage.setItem("verdicts", JSON.stringify([...remembered(), { ...verdict, undoneBy }].slice(-REMEMBERED)));
}

export function undo(button) {
  if (isJustBack()) return;
  const whenSaved = (back) => {
    const isItsVerdict = ({ undoneBy, key }) => undoneBy === nameOfUndo(button) && key === draftKey(back);
    const verdict = remembered().findLast(isItsVerdict);
    back.dataset.back = "";
    if (!verdict) return forgetUndone();
    storeDraft(verdict.key, verdict.draft);
    undone.push(verdict);
  };
  send({ address: button.form.getAttribute("action"), body: new FormData(button.form, button), waits: true, whenSaved });
}

// The latest verdict may still be on its way. If it then fails, there is nothing to take back.
export function undoLatest() {
  if (isJustBack()) return;
  const release = holdKeys();
  inTurn(() => {
    const button = page.querySelector("[data-latest]");
    if (button && !returned.length) undo(button);
    release();
  });
}

export function redo() {
  const verdict = undone.at(-1);
  if (!verdict || !isSeen()) return;
  send({ ...verdict, waits: true, whenSaved: () => remember(undone.pop()) });
}

export function forgetUndone() {
  undone.length = 0;
  byId("redo").hidden = true;
}

// Keys that were typed ahead of a step that failed were meant for another place.
document.addEventListener("card:lost", () => guard(SURPRISE_MS));
// While the page was out of sight, the wordnet may have been edited and the holds have run out.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  inTurn(() => ahead.splice(0));
  inTurn(fetchAhead);
});
addEventListener("beforeunload", (event) => (unsaved.size || returned.length) && event.preventDefault());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

card.dataset.seen = "";
restoreDraft();
inTurn(fetchAhead);
