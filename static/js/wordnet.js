// The keyboard on the wordnet's pages, and the tree's folding.
const lookUp = document.getElementById("look-up");

function unfold(twist, open) {
  const children = twist.closest("li").querySelector("ul");
  twist.setAttribute("aria-expanded", open);
  children.hidden = !open;
  if (open && !children.children.length) htmx.trigger(twist, "unfold");
}

function stops() {
  const all = document.querySelectorAll("[data-arrows] :is(a, .more button)");
  return [...all].filter((stop) => stop.checkVisibility());
}

function walk(from, key) {
  const item = from.closest("li");
  const here = item.querySelector("a, .more > button");
  const twist = item.querySelector(":scope > .branch > .twist");
  const open = twist?.getAttribute("aria-expanded") === "true";
  const step = (by) => stops()[stops().indexOf(here) + by];
  if (key === "ArrowDown") step(1)?.focus();
  else if (key === "ArrowUp") (step(-1) ?? lookUp).focus();
  else if (key === (item.matches(":dir(rtl)") ? "ArrowLeft" : "ArrowRight")) open ? step(1)?.focus() : twist && unfold(twist, true);
  else if (open) unfold(twist, false);
  else item.parentElement.closest("li")?.querySelector("a").focus();
}

// Keys that are pressed before a search has answered act on its answer, not on the one before.
const searching = new Map();

function whenAnswered(box, act) {
  searching.has(box) ? searching.set(box, act) : act();
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[type=search]")) searching.set(target, null);
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const box = detail.requestConfig?.elt;
  if (!searching.has(box) || detail.requestConfig.parameters[box.name] !== box.value) return;
  const act = searching.get(box);
  searching.delete(box);
  act?.();
});

function chooseFirst(picker) {
  const option = picker.querySelector(".options input:checked") ?? picker.querySelector(".options input");
  option?.focus();
  option?.click();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || event.metaKey || event.ctrlKey || event.shiftKey || event.isComposing) return;
  if (target === lookUp && key === "ArrowDown") whenAnswered(target, () => stops()[0]?.focus());
  else if (target.id === "find" && (key === "ArrowDown" || (key === "Enter" && target.value))) whenAnswered(target, () => chooseFirst(target.closest(".picker")));
  else if (key.startsWith("Arrow") && target.closest("[data-arrows]")) walk(target, key);
  else if (key === "Enter" && target.matches(".editing textarea")) target.form.requestSubmit();
  else if (key === "Escape" && lookUp && (target === lookUp || target.closest("#found"))) {
    lookUp.value = "";
    lookUp.dispatchEvent(new Event("input"));
    target === lookUp ? lookUp.blur() : lookUp.focus();
  } else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".twist")) unfold(target, target.getAttribute("aria-expanded") !== "true");
  else if (target.matches("[data-move]")) move(target);
});

// The neighbour is what moves, so that the button keeps the focus and can be pressed again.
function move(button) {
  const item = button.closest("[data-ordered]");
  const up = button.dataset.move === "up";
  const neighbour = up ? item.previousElementSibling : item.nextElementSibling;
  if (!neighbour?.matches("[data-ordered]")) return;
  up ? item.after(neighbour) : item.before(neighbour);
  button.scrollIntoView({ block: "nearest" });
}

// "Show more" is replaced by what it fetched, so the focus goes to the first of that.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.target.matches(".more")) return;
  const last = detail.target.previousElementSibling;
  setTimeout(() => last.nextElementSibling?.querySelector("a")?.focus());
});

// A gloss is saved when its field is left, so Enter only has to move on.
document.addEventListener("submit", (event) => {
  if (!event.target.matches(".glossing")) return;
  event.preventDefault();
  const next = event.target.nextElementSibling?.querySelector("[name=gloss], #more-glosses");
  next ? next.focus() : document.activeElement.blur();
});

for (const graph of document.querySelectorAll(".graph")) graph.scrollLeft = (graph.scrollWidth - graph.clientWidth) / 2;
