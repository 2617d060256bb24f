// A tap on the "what was read" panel goes into the form's `corrections`. The form then gets a "corrected" event.

function changeCorrections(form, change) {
  const field = form.elements.corrections;
  field.value = JSON.stringify(change({ columns: {}, lines: {}, people: {}, ...JSON.parse(field.value || "{}") }));
}

function correct({ form, value, dataset: { correct: kind, key } }) {
  changeCorrections(form, (told) => (kind ? { ...told, [kind]: { ...told[kind], [key]: kind === "lines" || value } } : {}));
  form.dispatchEvent(new Event("corrected"));
}

// A correction follows its line through an edit, and goes when the line, the name or the table's first line does.
function followEdit(box, before) {
  const old = before.split("\n"), now = box.value.split("\n");
  const first = (lines) => lines.find((line) => line.trim());
  const moved = ([line, isIn]) => [now[line - 1] === old[line - 1] ? line : now.indexOf(old[line - 1]) + 1, isIn];
  const isListed = ([name]) => name.replace(/ \(\d+\)$/, "").split(" ").every((word) => box.value.includes(word));
  changeCorrections(box.form, ({ columns, lines, people }) => ({
    columns: first(old) === first(now) ? columns : {},
    lines: Object.fromEntries(Object.entries(lines).map(moved).filter(([line]) => line)),
    people: Object.fromEntries(Object.entries(people).filter(isListed)),
  }));
}

document.addEventListener("click", ({ target }) => target.matches("button[data-correct]") && correct(target));
document.addEventListener("change", ({ target }) => target.matches("select[data-correct]") && correct(target));
// Corrections are about one list, and another file is another list.
document.addEventListener("input", ({ target }) => {
  const { corrections, text } = target.form?.elements ?? {};
  if (target.type === "file" && corrections && !text?.value) corrections.value = "";
});
document.addEventListener("beforeinput", ({ target: box }) => {
  const field = box.name === "text" && box.form?.elements.corrections;
  if (!field) return;
  const before = box.value, told = field.value;
  // One edit can be reported in several steps.
  box.oninput = () => (field.value = told) && followEdit(box, before);
});

// A new reading keeps the reader's place in the panel.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const part = () => document.querySelector("details.reading > div");
  if (!part()?.parentNode.open) return;
  const { scrollTop } = part();
  detail.xhr.addEventListener("loadend", () => {
    if (!part()) return;
    part().parentNode.open = true;
    part().scrollTop = scrollTop;
  });
});
