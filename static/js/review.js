// The card's buttons. What a card's template can declare is listed in templates/review/card.html.
import { decide, forgetUndone, redo, undo, undoLatest } from "./card/deck.js";
import { keepDraft } from "./card/drafts.js";
import { rest, speak, whenFree } from "./card/keys.js";

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.closest("#new-word")) byId("finding").hidden = false;
  if (!form.matches("#verdict, #recent")) return;
  event.preventDefault();
  whenFree(() => submitter?.isConnected && (form.matches("#verdict") ? decide(submitter) : undo(submitter)));
});

document.addEventListener("click", ({ target, detail: byPointer }) => {
  const button = target.closest("button");
  const { open, reveal, fills, cycles } = button?.dataset ?? {};
  if (button?.id === "undo") undoLatest();
  if (button?.id === "redo") whenFree(redo);
  if (button?.matches("[data-close]")) button.closest("dialog").close();
  if (open) byId(open).showModal();
  if (reveal) {
    byId(reveal).hidden = false;
    focusAtEnd(byId(reveal).querySelector("input"));
  }
  if (fills) fill(byId(fills), isTaken(button) ? null : button);
  if (cycles) {
    const offers = all(`[data-fills="${cycles}"]`);
    if (offers.length) fill(byId(cycles), offers[offers.findIndex(isTaken) + 1]);
  }
  if (byPointer && button && button === document.activeElement && !button.form) rest(); // so that Enter accepts
});

function focusAtEnd(field) {
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}

// Offered texts: a line as the example, a drafted gloss.
const sourceOf = (field) => byId(`${field.id}-source`);
const isTaken = (offer) => byId(offer.dataset.fills).value === offer.dataset.text;

// Without an offer, the field gets back what was typed in it before one was taken.
function fill(field, offer) {
  if (!all(`[data-fills="${field.id}"]`).some(isTaken)) field.own = [field.value, sourceOf(field).value];
  [field.value, sourceOf(field).value] = offer ? [offer.dataset.text, offer.dataset.source] : (field.own ?? ["", ""]);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (offer?.matches("[data-begins]")) focusAtEnd(field);
}

function markOffers() {
  for (const offer of all("[data-fills]")) offer.ariaPressed = isTaken(offer);
}

document.addEventListener("input", ({ target, isTrusted }) => {
  if (!target.closest("#card") || target.matches("[type=search]")) return;
  const isBegunAfresh = isTrusted && target.value.length <= 1;
  if (isBegunAfresh && sourceOf(target)) sourceOf(target).value = "";
  markOffers();
  keepDraft(byId("card"));
  forgetUndone();
});

// A comment that has been sent is no longer a draft.
document.addEventListener("htmx:afterSettle", ({ target }) => target.closest("#card") && keepDraft(byId("card")));

function markChoice() {
  const chosen = document.querySelector("[data-chosen]")?.dataset.chosen;
  for (const row of all("[data-place]")) {
    row.ariaCurrent = row.dataset.place === chosen ? "true" : null;
    if (row.ariaCurrent) row.closest("details")?.setAttribute("open", "");
  }
  markOffers();
}

document.addEventListener("card:drawn", () => {
  markChoice();
  speak(document.querySelector(".sentence"));
});
markChoice();
