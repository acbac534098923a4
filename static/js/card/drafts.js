// All that has been typed, ticked and chosen on a card stays in the browser until its verdict is saved.
const FIELDS = "input[name]:not([type=hidden], [type=search]), textarea[name], select[name]";

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

function isAltered(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (field.matches("select")) return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue;
}

export function draftKey(card) {
  return `draft ${location.pathname} ${card.dataset.word} ${card.querySelector("#headword").textContent}`;
}

export function draftOf(card) {
  const altered = [...card.querySelectorAll(FIELDS)].filter(isAltered);
  return { ...Object.fromEntries(altered.map((field) => [nameOf(field), valueOf(field)])), step: card.dataset.step };
}

export function storedDraft(key) {
  return JSON.parse(localStorage.getItem(key)) ?? {};
}

export function storeDraft(key, draft = {}) {
  const text = JSON.stringify(draft);
  if (text === "{}") localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

export function keepDraft(card) {
  card.dataset.begun = "";
  storeDraft(draftKey(card), draftOf(card));
}

// Gives the fields that it filled. One that has been typed in meanwhile is left alone.
export function fillIn(part, draft) {
  const fields = [...part.querySelectorAll(FIELDS)].filter((field) => nameOf(field) in draft && !isAltered(field));
  for (const field of fields) {
    field[isTick(field) ? "checked" : "value"] = draft[nameOf(field)];
    field.parentElement.closest("[hidden]")?.removeAttribute("hidden");
    field.closest("details")?.setAttribute("open", "");
  }
  return fields;
}
