// Only the list of corpora is ever loaded again, so that what is in the form below it stays.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (!event.detail.xhr.getResponseHeader("HX-Refresh")) return;
  event.preventDefault();
  htmx.ajax("GET", location.pathname, { target: "#corpora", select: "#corpora", swap: "outerHTML" });
});

// A field that has been sent is emptied, unless it was changed while the upload was under way.
const addForm = document.querySelector("[data-upload]");
let sentValues = [];

addForm?.addEventListener("htmx:beforeRequest", () => {
  const fields = addForm.querySelectorAll("input:not([type=hidden]), textarea");
  sentValues = [...fields].map((field) => [field, field.value]);
});

addForm?.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.xhr.status !== 200) return;
  for (const [field, value] of sentValues) {
    if (field.value === value) field.value = "";
  }
});
