// Lists of ticks: a count, "tick all", and shift-click for a range. Filters apply as soon as a choice is made.
for (const form of document.querySelectorAll("[data-ticks]")) {
  const boxes = [...form.querySelectorAll("[name=place]")];
  const all = form.querySelector("[data-tick-all]");
  if (!all) continue;
  let last = 0;

  const count = () => {
    const ticked = boxes.filter((box) => box.checked).length;
    form.querySelector("[data-ticked]").textContent = ticked;
    for (const button of form.querySelectorAll("[data-needs-ticks]")) button.disabled = !ticked;
    all.checked = ticked > 0 && ticked === boxes.length;
    all.indeterminate = ticked > 0 && !all.checked;
  };

  form.addEventListener("click", ({ target, shiftKey }) => {
    const at = boxes.indexOf(target);
    if (at < 0 && target !== all) return;
    const range = shiftKey ? boxes.slice(Math.min(at, last), Math.max(at, last)) : [];
    for (const box of target === all ? boxes : range) box.checked = target.checked;
    last = Math.max(at, 0);
    count();
  });
  addEventListener("pageshow", count);
  count();
}

// Not for the keyboard, whose arrows pass through every option on their way.
let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true));
addEventListener("keydown", () => (byPointer = false));
document.querySelector("[data-filters]")?.addEventListener("change", ({ target }) => {
  if (byPointer && target.matches("select, [type=checkbox]")) target.form.requestSubmit();
});
