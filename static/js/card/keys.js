// A key presses the element whose data-key names it, so keyboard and mouse do the same thing.
const FIELD = "input:not([type=checkbox], [type=radio]), textarea, select";
const EDITING = ["Enter", "Escape", "Backspace"];
const byId = (id) => document.getElementById(id);
const typedAhead = [];
let holds = 0;

// While the screen waits for the server, keys wait too: they are meant for what is coming. Gives the way to go on.
export function holdKeys() {
  holds += 1;
  return () => {
    holds -= 1;
    while (!holds && typedAhead.length) typedAhead.shift()();
  };
}

export function whenFree(act) {
  if (holds) typedAhead.push(act);
  else act();
}

export function rest() {
  byId("headword").focus({ preventScroll: true });
}

export function speak(element) {
  byId("spoken").textContent = element?.textContent ?? "";
}

// A Latin letter counts as what it types. Digits and other scripts go by the key's place on the keyboard.
function nameOf({ key, code, shiftKey }) {
  if (key === "/" || key === "?" || key === "Enter" || key.startsWith("Arrow")) return key;
  if (/^(Digit|Numpad)\d$/.test(code)) return code.slice(-1);
  const letter = /^[a-z]$/i.test(key) ? key : /^Key[A-Z]$/.test(code) && code.slice(-1);
  if (letter) return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
  return code === "Slash" ? (shiftKey ? "?" : "/") : "";
}

function press(name) {
  const named = `[data-key~="${name}"]`;
  const element = document.querySelector(`#review [aria-current] > ${named}`) ?? document.querySelector(`#review ${named}`);
  if (!element) return name.startsWith("Arrow");
  if (element.matches(FIELD)) {
    element.focus();
    element.scrollIntoView({ block: "nearest" });
    element.setSelectionRange?.(element.value.length, element.value.length);
  } else if (element.matches("summary")) {
    element.parentElement.open = true;
    element.parentElement.querySelector(FIELD)?.focus();
  } else element.click();
  return true;
}

// Enter accepts, unless the field's data-enter says "leave" or names what it leads to.
function inField(field, key) {
  if (!field.dispatchEvent(new CustomEvent("card:key", { detail: key, bubbles: true, cancelable: true }))) return true;
  if (key === "Escape" && !field.closest("dialog")) rest();
  else if (key !== "Enter" || field.matches("textarea")) return false;
  else if (!field.dataset.enter) whenFree(() => press("Enter"));
  else if (field.dataset.enter === "leave") rest();
  else if (byId(field.dataset.enter).matches(FIELD)) byId(field.dataset.enter).focus();
  else byId(field.dataset.enter).click();
  return true;
}

// False if the key is left to the browser.
function act(event, target) {
  if (target.matches(FIELD)) return inField(target, event.key);
  const name = nameOf(event);
  if (event.key === "Escape" && !target.closest("dialog")) rest();
  if (!name || byId("keys-off").checked || document.querySelector("dialog[open]")) return false;
  if (name === "Enter" && target.matches("a, button, summary")) return false;
  return (event.repeat && !name.startsWith("Arrow")) || press(name);
}

function actLate(event) {
  const target = document.activeElement;
  if (act(event, target) || !target.matches(FIELD)) return;
  if (event.key === "Backspace") document.execCommand("delete");
  else if (event.key.length === 1) document.execCommand("insertText", false, event.key);
}

document.addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if ((isShortcut && !event.getModifierState("AltGraph")) || event.isComposing) return;
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const mustWait = typedAhead.length || (holds && !event.target.matches(FIELD));
  if (!mustWait) {
    if (act(event, event.target)) event.preventDefault();
  } else if (event.key.length === 1 || EDITING.includes(event.key) || nameOf(event)) {
    event.preventDefault();
    if (!event.repeat) typedAhead.push(() => actLate(event));
  }
});

byId("keys-off").checked = Boolean(localStorage.getItem("keys off"));
byId("keys-off").addEventListener("change", ({ target }) => localStorage.setItem("keys off", target.checked ? "yes" : ""));
