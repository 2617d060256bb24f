// The front page keeps its draw in this tab's own storage, so that it survives logging in.

const quickForm = document.getElementById("quick"), result = document.getElementById("result");

// The ticks beside the result come back with the draw.
const UNKEPT = ["file", "csrfmiddlewaretoken", "mix", "not_alone"];
let waiting; // The draw that is being fetched again.

// Once they have logged in, "/" takes a member to their league, so a reload or Back would leave their list.
quickForm.addEventListener("input", () => history.replaceState(null, "", quickForm.dataset.address), { once: true });

function remember() {
  const fields = Object.fromEntries([...new FormData(quickForm)].filter(([name]) => !UNKEPT.includes(name)));
  const field = document.getElementById("state"), drawn = field ? { state: field.value, show: field.dataset.show } : waiting;
  sessionStorage.quickDraw = JSON.stringify({ fields, drawn, isEdited: quickForm.matches(".edited") });
}

function recall() {
  const { fields, drawn, isEdited } = JSON.parse(sessionStorage.quickDraw ?? "{}");
  if (fields) fillForm(quickForm, fields);
  quickForm.classList.toggle("edited", Boolean(isEdited));
  waiting = drawn;
  if (drawn) htmx.ajax("POST", drawn.show, { source: result, target: result, values: { state: drawn.state } });
}

function forget() {
  removeEventListener("pagehide", remember);
  location.reload();
}

// The teams say so when the form has been edited since they were drawn.
quickForm.addEventListener("input", ({ target }) => target.closest("#rule-picker") || quickForm.classList.add("edited"));
quickForm.addEventListener("corrected", () => quickForm.classList.add("edited"));
result.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt.matches("#quick, #again") && !detail.xhr.getResponseHeader("HX-Reswap")) quickForm.classList.remove("edited");
});

// An offer beside the result changes the form, and draws again.
document.addEventListener("click", ({ target }) => {
  if (target.matches("button[data-again], [data-again] input")) document.getElementById("again").requestSubmit();
});

quickForm.querySelector("[data-example]").addEventListener("click", (event) => {
  const { value } = quickForm.elements.text, { text } = JSON.parse(event.target.dataset.fill);
  if (value.trim() && value !== text && !confirm("Replace your list with the example?")) event.stopPropagation();
});

let lastUpload = "";

quickForm.addEventListener("htmx:afterSettle", () => {
  const uploaded = quickForm.querySelector("[data-uploaded]"), { text, file } = quickForm.elements;
  if (!uploaded) return;
  uploaded.remove();
  if (text.value.trim() && text.value !== lastUpload && !confirm("Replace your list with the file?")) {
    file.value = "";
    return announce("Your list is kept, and the file was not used");
  }
  fillForm(quickForm, { text: uploaded.value, corrections: "", number_repeats: true });
  lastUpload = text.value;
});

const picker = document.getElementById("rule-picker");

// Ticks outlast a new preview of the same people.
picker.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  detail.shouldSwap = detail.fragment.textContent !== picker.textContent;
});

picker.addEventListener("click", ({ target }) => {
  const rule = target.closest("[data-rule]")?.dataset.rule;
  if (!rule) return;
  const ticked = [...picker.querySelectorAll(":checked")];
  if (ticked.length < 2) return announce("Tick two or more people first");
  const lines = [quickForm.elements[rule].value.trim(), ticked.map((box) => box.value).join(", ")];
  for (const box of ticked) box.checked = false;
  fillForm(quickForm, { [rule]: lines.join("\n").trim() });
  announce("Rule added");
});

addEventListener("pagehide", remember);
addEventListener("load", recall);
addEventListener("logout", forget);
