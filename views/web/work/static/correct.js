// The form that corrects a paper's fields.
import { rebuild, report } from "./rebuilds.js";

const form = document.getElementById("correct");
const fieldset = form.querySelector("fieldset");

/** Only what was changed, so that the other fields go on following the sources. */
function changes() {
  const edited = [...form.querySelectorAll("[name]")].filter((field) => field.value !== field.defaultValue);
  const typed = ({ name, value }) => [name, ["authors", "editors"].includes(name) ? value.split("\n") : value];
  const reset = [...form.querySelectorAll(".reset :checked")].map(({ value }) => [value, null]);
  return Object.fromEntries([...edited.map(typed), ...reset]);
}

form.onchange = ({ target }) => {
  if (target.type === "checkbox") form.elements[target.value].readOnly = target.checked;
};

form.onsubmit = (event) => {
  event.preventDefault();
  rebuild("correct", { id: form.dataset.id, fields: changes() }).catch((error) => report(form, error.message));
};

document.addEventListener("rebuild", (event) => {
  const { kind, ids, state, problem, page } = event.detail;
  if (kind !== "correct" || ids[0] !== form.dataset.id) return;
  event.preventDefault();
  fieldset.disabled = state === "running";
  report(form, problem, state === "running" ? "Saving…" : "");
  if (state === "done") location.replace(`/${page}`);
});
