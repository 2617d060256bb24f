// The little that draws need in the browser: filling a form in, and picking whom to move.

function fillForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements[name];
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  form.dispatchEvent(new Event("input"));
}

function downloadText(outputs) {
  const { copy } = outputs.querySelector(outputs.elements.ratings?.checked ? "button.if-rated" : "button.unless-rated").dataset;
  saveFile(new Blob([`${copy}\n`], { type: "text/plain;charset=utf-8" }), "teams.txt");
}

function dropPick(board) {
  board.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  board.querySelector(".origin")?.classList.remove("origin");
  board.classList.remove("picking");
}

// Only a second pick, on another team, goes on to submit the form.
function pick(event, person) {
  const board = person.closest(".board"), squad = person.closest(".squad");
  if (board.matches(".picking") && !squad.matches(".origin")) return;
  event.preventDefault();
  const wasPicked = person.hasAttribute("aria-pressed");
  dropPick(board);
  if (wasPicked) return;
  person.form.elements.person.value = person.value;
  person.setAttribute("aria-pressed", "true");
  squad.classList.add("origin");
  board.classList.add("picking");
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.fill) fillForm(button.form, JSON.parse(button.dataset.fill));
  if (button?.matches(".person")) pick(event, button);
  if (button?.matches("[data-download-text]")) downloadText(button.form);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelectorAll(".picking").forEach(dropPick);
});

// After a move the keyboard stays with the person moved, and the new gap is read out.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const moved = detail.requestConfig?.parameters.person;
  if (!moved) return;
  document.querySelector(`.person[value="${moved}"]`)?.focus({ preventScroll: true });
  const gap = document.querySelector("[data-gap]");
  announce(gap ? `Gap ${gap.textContent}` : "Teams changed");
});
