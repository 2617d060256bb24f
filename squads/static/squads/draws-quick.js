// The front page keeps its draw in this tab's own storage, so that it survives logging in.

const quickForm = document.getElementById("quick"), result = document.getElementById("result");

function remember() {
  const fields = Object.fromEntries([...new FormData(quickForm)].filter(([name]) => name !== "file"));
  sessionStorage.quickDraw = JSON.stringify({ fields, state: document.getElementById("state")?.value });
}

function recall() {
  const { fields, state } = JSON.parse(sessionStorage.quickDraw ?? "{}");
  if (fields) fillForm(quickForm, fields);
  if (state) htmx.ajax("POST", result.dataset.show, { source: result, target: result, values: { state } });
}

quickForm.querySelector("[data-example]").addEventListener("click", (event) => {
  const { value } = quickForm.elements.text, { text } = JSON.parse(event.target.dataset.fill);
  if (value.trim() && value !== text && !confirm("Replace your list with the example?")) event.stopPropagation();
});

quickForm.addEventListener("htmx:afterSettle", () => {
  const uploaded = quickForm.querySelector("[data-uploaded]");
  uploaded?.remove();
  if (uploaded) fillForm(quickForm, { text: uploaded.value });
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
