// A form of players to tick: all or none, and finding one. Each change reaches the form as an "input" event.

const tickBoxes = (form) => [...form.querySelectorAll("[name=players]")];
const hasPaste = (form) => Boolean(form.elements.chat?.value.trim());

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of tickBoxes(target.form)) box.checked = target.dataset.tick === "all";
  target.form.dispatchEvent(new Event("input"));
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-find]")) return;
  for (const { parentNode: tile } of tickBoxes(target.form)) {
    tile.hidden = !tile.textContent.toLowerCase().includes(target.value.toLowerCase());
  }
});

// Enter in these two fields must not press the form's main button.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-find], [name=guest-name]")) return;
  event.preventDefault();
  if (event.target.name === "guest-name") event.target.form.querySelector("[value=guest]").click();
});
