// A click on a suggested word adds it to its list.
for (const suggestions of document.querySelectorAll("[data-add-to]")) {
  const list = document.getElementById(suggestions.dataset.addTo);
  suggestions.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    list.value = `${list.value.trimEnd()} ${target.textContent}`.trimStart();
    list.scrollTop = list.scrollHeight;
    (target.nextElementSibling ?? list).focus();
    target.remove();
  });
}
