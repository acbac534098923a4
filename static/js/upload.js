// Files dropped anywhere on the page are sent at once, and every upload shows how far it has come.
const upload = document.querySelector("[data-upload]");

if (upload) {
  const input = upload.querySelector("[type=file]");
  const sending = upload.querySelector(".sending");
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");

  async function filesIn(entry) {
    if (entry.name.startsWith(".")) return [];
    if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
    const reader = entry.createReader();
    const files = [];
    for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
      files.push(...(await Promise.all(batch.map(filesIn))).flat());
    }
    return files;
  }

  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    upload.classList.add("dragging");
  });

  document.addEventListener("dragleave", () => upload.classList.remove("dragging"));

  document.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    upload.classList.remove("dragging");
    if (!sending.hidden) return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
    const dropped = new DataTransfer();
    for (const file of (await Promise.all(found)).flat()) dropped.items.add(file);
    input.files = dropped.files;
    upload.requestSubmit();
  });

  // The page reloads when an upload or its job ends. Text that has not been sent outlasts that.
  const typed = [...upload.querySelectorAll("textarea, [type=text]")];
  const keyOf = (field) => `unsent ${location.pathname} ${field.name}`;
  let sent = [];

  for (const field of typed) field.value ||= sessionStorage.getItem(keyOf(field)) ?? "";
  window.addEventListener("pagehide", () => {
    for (const field of typed) sessionStorage.setItem(keyOf(field), field.value);
  });

  upload.addEventListener("htmx:beforeRequest", (event) => {
    const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
    if (bytes > upload.dataset.mostBytes || input.files.length > upload.dataset.mostFiles) {
      event.preventDefault();
      showTrouble(upload.dataset.tooLarge);
      return;
    }
    sent = typed.map((field) => field.value);
    sending.hidden = false;
    sending.scrollIntoView({ block: "nearest" });
    event.detail.xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      sending.querySelector("progress").value = loaded / total;
    });
  });

  upload.addEventListener("htmx:afterRequest", (event) => {
    sending.hidden = true;
    if (event.detail.xhr.status !== 204) return;
    for (const [at, field] of typed.entries()) if (field.value === sent[at]) field.value = "";
    location.assign(location.pathname);
  });

  window.addEventListener("beforeunload", (event) => sending.hidden || event.preventDefault());
}
