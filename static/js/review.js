// The card's keys. Each one presses the element whose data-key names it, so keyboard and mouse do the same thing.
(() => {
  const UNSEEN_MS = 250; // nobody reads a card this fast, so a verdict this soon is a double press
  const WRITING = ["/", "e", "g", "f", "d", "m"]; // these open a field at once, since text will follow
  const FIELD = "input:not([type=checkbox]), textarea, select";
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  let shownAt = -Infinity;
  let deciding = false;
  let stepping = 0;
  let typedAhead = [];
  let pickWhenFound = false;

  // A Latin letter counts as what it types. Digits and other scripts go by the key's place on the keyboard.
  function nameOf({ key, code, shiftKey }) {
    if (key === "/" || key === "?" || key === "Enter" || key.startsWith("Arrow")) return key;
    if (/^(Digit|Numpad)\d$/.test(code)) return code.slice(-1);
    const letter = /^[a-z]$/i.test(key) ? key : /^Key[A-Z]$/.test(code) && code.slice(-1);
    if (letter) return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
    return code === "Slash" ? (shiftKey ? "?" : "/") : "";
  }

  function press(name) {
    if (deciding) return true;
    if (stepping && !WRITING.includes(name)) return typedAhead.push(name);
    if (name === "l") return takeNextLine();
    const twin = name === "c" && (document.querySelector("[aria-current] > [data-twin]") ?? all("[data-twin]")[0]);
    const element = twin || document.querySelector(`#bench [data-key~="${name}"]`);
    if (!element) return name.startsWith("Arrow");
    if (element.matches(FIELD)) focusOn(element);
    else element.click();
    if (element.matches("summary")) element.parentElement.querySelector("textarea")?.focus();
    return true;
  }

  function focusOn(field) {
    field.focus();
    field.scrollIntoView({ block: "nearest" });
  }

  function whileTyping(event) {
    const field = event.target;
    if (field.id === "find" && event.key.match(/^(ArrowUp|ArrowDown|Enter)$/)) {
      if (event.key === "Enter") pickFound();
      else stepThroughFound(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Enter" && field.dataset.enter && field.dataset.enter !== "leave") {
      byId(field.dataset.enter).click();
    } else if ((event.key === "Enter" && field.dataset.enter) || (event.key === "Escape" && !field.closest("dialog"))) {
      rest();
    } else return;
    event.preventDefault();
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const name = nameOf(event);
    if (event.repeat && name === "Enter") return event.preventDefault();
    if (event.target.matches(FIELD)) return whileTyping(event);
    if (!name || byId("keys-off").checked || document.querySelector("dialog[open]")) return;
    if (name === "Enter" && event.target.matches("a, button, summary")) return;
    if ((event.repeat && !name.startsWith("Arrow")) || press(name)) event.preventDefault();
  });

  function rest() {
    byId("found")?.replaceChildren();
    byId("headword").focus({ preventScroll: true });
  }

  // Searching
  function stepThroughFound(step) {
    const rows = all("#found li");
    const next = rows.at((rows.findIndex((row) => row.ariaCurrent) + step) % rows.length);
    for (const row of rows) row.ariaCurrent = row === next ? "true" : null;
    next?.scrollIntoView({ block: "nearest" });
    speak(next);
  }

  function pickFound() {
    pickWhenFound = byId("found").dataset.for !== byId("find").value || !byId("found").firstElementChild;
    if (pickWhenFound) htmx.trigger("#find", "find");
    else document.querySelector("#found [aria-current] a")?.click();
  }

  function showFound(typed) {
    if (document.activeElement.id !== "find") return byId("found").replaceChildren();
    byId("found").dataset.for = typed;
    stepThroughFound(1);
    if (pickWhenFound && typed === byId("find").value && typed.trim()) pickFound();
    if (typed === byId("find").value) pickWhenFound = false;
  }

  // Examples and drafts
  function takeNextLine() {
    const lines = all("[data-example]").map((line) => line.dataset.example);
    if (lines.length) fill(byId("example"), lines[lines.indexOf(byId("example").value) + 1] ?? "");
    return true;
  }

  function fill(field, text) {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const draftKey = () => `draft ${location.pathname} ${byId("bench").dataset.word} ${byId("headword").textContent}`;

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-draft]")) return;
    const draft = JSON.parse(localStorage.getItem(draftKey())) ?? {};
    localStorage.setItem(draftKey(), JSON.stringify({ ...draft, [target.id]: target.value }));
    for (const line of all("[data-example]")) line.ariaPressed = line.dataset.example === byId("example").value;
  });

  function restoreDraft() {
    const draft = JSON.parse(localStorage.getItem(draftKey())) ?? {};
    for (const [id, text] of Object.entries(draft)) if (byId(id)) byId(id).value = text;
    if (!byId("correction")) return;
    if (draft.lemma || draft.pos) byId("correction").hidden = false;
    if (byId("lemma").value !== byId("headword").textContent) byId("again").click();
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id === "lemma") byId("again").click();
    if (target.id === "keys-off") localStorage.setItem("keys off", target.checked ? "yes" : "");
  });

  document.addEventListener("click", ({ target, detail }) => {
    const { open, reveal, example } = target.closest("button")?.dataset ?? {};
    if (open) byId(open).showModal();
    if (target.closest("[data-close]")) target.closest("dialog").close();
    if (reveal) {
      byId(reveal).hidden = false;
      const field = byId(reveal).querySelector("input");
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
    }
    if (example) fill(byId("example"), byId("example").value === example ? "" : example);
    if (example && detail) rest();
  });

  // Requests
  function speak(element) {
    byId("spoken").textContent = element?.textContent ?? "";
  }

  function markChoice() {
    for (const row of all(".choices [data-place]")) {
      row.ariaCurrent = row.dataset.place === byId("spot").dataset.place ? "true" : null;
      if (row.ariaCurrent && row.closest("details")) row.closest("details").open = true;
    }
    speak(document.querySelector(".sentence"));
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "find" && byId("pos")) detail.parameters.part = byId("pos").value;
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { elt, target, xhr, requestConfig } = event.detail;
    const { submitter } = requestConfig.triggeringEvent ?? {};
    if (target.id === "spot") {
      stepping += 1;
      if (elt.closest("#found") || document.activeElement.matches("a, body")) rest();
      xhr.addEventListener("loadend", () => afterStep(xhr.status === 200));
    } else if (target.id === "bench") {
      const isRash = elt.id === "verdict" && (stepping || performance.now() - shownAt < UNSEEN_MS);
      if (isRash) return event.preventDefault();
      const draft = elt.id === "verdict" && !["skip", "defer"].includes(submitter?.value) && draftKey();
      deciding = true;
      document.querySelector("dialog[open]")?.close();
      xhr.addEventListener("load", () => xhr.status === 200 && draft && localStorage.removeItem(draft));
      xhr.addEventListener("loadend", () => afterVerdict(xhr.status === 200));
    } else if (target.id === "found") {
      const typed = elt.value;
      xhr.addEventListener("loadend", () => xhr.status === 200 && showFound(typed));
    }
  });

  // Keys typed while a step was on its way were meant for where it leads, so they go only if it arrived.
  function afterStep(arrived) {
    stepping -= 1;
    const waiting = typedAhead;
    typedAhead = [];
    if (!arrived) return;
    markChoice();
    waiting.forEach(press);
  }

  function afterVerdict(saved) {
    deciding = false;
    if (!saved) return;
    shownAt = performance.now();
    rest();
    restoreDraft();
    speak(document.querySelector(".sentence"));
    scrollTo(0, 0);
  }

  byId("keys-off").checked = Boolean(localStorage.getItem("keys off"));
  document.addEventListener("DOMContentLoaded", restoreDraft);
})();
