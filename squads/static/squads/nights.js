// Following a night without disturbing whoever is using its page.

function followNight() {
  const night = () => document.getElementById("night");
  const behind = document.getElementById("behind");
  let openFolds = [], focusedFold;

  // A half-filled form counts until its fold is closed.
  function isInUse() {
    const edited = night().querySelectorAll("[data-edited], input:focus, select:focus, .picking, .errorlist");
    return [...edited].some((field) => !field.closest("details:not([open])"));
  }

  document.addEventListener("input", ({ target }) => (target.dataset.edited = ""));
  document.addEventListener("htmx:beforeRequest", (event) => document.hidden && event.preventDefault());
  document.addEventListener("visibilitychange", () => htmx.trigger(night(), "wake"));
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    detail.shouldSwap = behind.hidden = !isInUse();
    openFolds = [...night().querySelectorAll("details[id][open]")].map((fold) => fold.id);
    focusedFold = document.activeElement.closest("details[id]")?.id;
  });
  document.addEventListener("htmx:afterSwap", () => {
    for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
    document.getElementById(focusedFold)?.querySelector("summary").focus({ preventScroll: true });
  });
}

if (document.getElementById("behind")) followNight();
