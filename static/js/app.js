// A request that fails is always shown. A screen with a better way of its own cancels the event.
const trouble = document.getElementById("trouble");

function showTrouble(message) {
  trouble.textContent = message;
  trouble.hidden = false;
}

function hideTrouble() {
  trouble.hidden = true;
}

document.addEventListener("htmx:sendError", (event) => {
  if (!event.defaultPrevented) showTrouble(trouble.dataset.offline);
});

document.addEventListener("htmx:responseError", (event) => {
  if (event.defaultPrevented) return;
  const { xhr } = event.detail;
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showTrouble(explained ? xhr.responseText : trouble.dataset.failed);
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) hideTrouble();
});

// A page can be typed in before its scripts have loaded, so they are told of that text once they all listen.
addEventListener("DOMContentLoaded", () => {
  for (const field of document.querySelectorAll("textarea, input:not([type=file])")) {
    if (field.matches("[type=checkbox], [type=radio]") || field.value === field.defaultValue) continue;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (field !== document.activeElement) field.dispatchEvent(new Event("change", { bubbles: true }));
  }
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-go-back]")) history.back();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A link, button or field with data-shortcut answers to that key, by its letter or else by its place on the keyboard.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const key = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "").replace("Slash", "/").toLowerCase();
  const control = [...document.querySelectorAll("[data-shortcut]")].find((one) => one.dataset.shortcut === key && one.checkVisibility());
  if (!control) return;
  event.preventDefault();
  control.matches("input") ? control.select() : control.click();
});
