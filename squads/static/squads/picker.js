// The lobby picker: the live count, the filter, and a role lock for each ticked player.

const picker = document.getElementById("picker");
const boxes = [...picker.querySelectorAll("[name=players]")];
const [fewest, most] = [Number(picker.dataset.fewest), Number(picker.dataset.most)];
const nameOf = (box) => box.closest("label").querySelector("b").textContent;

function countInWords(count) {
  if (count < fewest) return `${count} picked, ${fewest - count} to go`;
  if (count > most) return `${count} picked; ${most} at most`;
  return count === fewest ? "Ten picked" : `${count} picked; best ten play`;
}

function lockFor(box) {
  const lock = picker.querySelector("template").content.cloneNode(true);
  const select = lock.querySelector("select");
  lock.querySelector("span").textContent = nameOf(box);
  select.name = `lock-${box.value}`;
  select.value = box.dataset.lock ?? "";
  select.addEventListener("change", () => (box.dataset.lock = select.value));
  return lock;
}

function refresh() {
  const ticked = boxes.filter((box) => box.checked);
  picker.querySelector("[data-count]").value = countInWords(ticked.length);
  picker.querySelector("[data-locks]").replaceChildren(...(ticked.length ? ticked.map(lockFor) : ["Tick players first."]));
}

picker.addEventListener("change", ({ target }) => target.name === "players" && refresh());

picker.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of boxes) box.checked = target.dataset.tick === "all";
  refresh();
});

picker.querySelector("[data-find]")?.addEventListener("input", ({ target }) => {
  for (const box of boxes) box.closest("label").hidden = !nameOf(box).toLowerCase().includes(target.value.toLowerCase());
});

picker.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.target.name === "guest-name") picker.querySelector("[value=guest]").click();
  if (event.target.name === "guest-name" || event.target.type === "search") event.preventDefault();
});

addEventListener("pageshow", refresh);
