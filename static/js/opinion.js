// A key presses its button, by its place on the keyboard where the layout has no such letter.
const opinion = document.getElementById("opinion");

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const key = /^[a-z0-9]$/.test(event.key) ? event.key : event.code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
  opinion.querySelector(`[data-key="${key}"]`)?.click();
});

let sent = false;
opinion.addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
});
addEventListener("pageshow", () => (sent = false));
