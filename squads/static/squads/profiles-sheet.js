// Manage › Players has several forms. Sending one, or following a link, asks before it drops another's typing.

function hasTyping(form) {
  const isTyped = (box) =>
    box.type === "checkbox" ? box.checked !== box.defaultChecked : box.value !== box.defaultValue;
  const boxes = form.querySelectorAll("textarea, [type=text], [type=file], [type=checkbox]");
  return "unsaved" in form.dataset || [...boxes].some(isTyped);
}

function askFirst(event) {
  const unsaved = [...document.querySelectorAll("[data-typing]")].find((form) => form !== event.target && hasTyping(form));
  if (!unsaved || confirm(`You have not saved ${unsaved.dataset.typing}. Go on, and lose that?`)) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("submit", askFirst, { capture: true });
document.addEventListener("click", (event) => event.target.closest("a[href^='/']:not([download], [target])") && askFirst(event));

const box = document.getElementById("add"), removeFile = box.querySelector("[data-remove-file]");

box.elements.file.addEventListener("input", () => (removeFile.hidden = !box.elements.file.value));
removeFile.addEventListener("click", () => {
  box.elements.file.value = "";
  box.elements.file.dispatchEvent(new Event("input", { bubbles: true }));
});
