// The lobby picker: the live count, and a role lock for each ticked player.

const picker = document.getElementById("picker");
const lockList = picker.querySelector("[data-locks]");
// Going back restores a page's own fields, but not those that a script has made.
const locks = history.state?.locks ?? Object.fromEntries(new URLSearchParams(lockList.dataset.locks));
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
  select.value = locks[box.value] ?? "";
  select.addEventListener("change", () => {
    locks[box.value] = select.value;
    history.replaceState({ locks }, "");
  });
  return lock;
}

function refresh() {
  const ticked = tickBoxes(picker).filter((box) => box.checked);
  picker.querySelector("[data-count]").value = hasPaste(picker) ? "Those in the paste" : countInWords(ticked.length);
  lockList.replaceChildren(...(ticked.length ? ticked.map(lockFor) : ["Tick players first."]));
}

picker.addEventListener("input", ({ target }) => target.matches("select") || refresh());
addEventListener("pageshow", refresh);
if (Object.values(locks).some(Boolean)) lockList.closest("details").open = true;
