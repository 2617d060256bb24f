// The check-in's count, and following a night without disturbing whoever is using its page.

function watchCheckIn(form) {
  const headcount = form.querySelector("[data-headcount]"), lobbies = form.querySelector("[data-lobbies-from]");

  function refresh() {
    const count = tickBoxes(form).filter((box) => box.checked).length;
    headcount.value = count > 1 && count < headcount.dataset.rolesFrom ? `${count} ticked: no roles` : `${count} ticked`;
    if (hasPaste(form)) headcount.value = "Those in the paste";
    // As Night.allows_lobbies has it.
    const { team_count: teams, team_size: size } = form.elements;
    if (lobbies) lobbies.hidden = count < lobbies.dataset.lobbiesFrom || (teams && (teams.value > 2 || !size.value));
  }

  form.addEventListener("input", refresh);
  addEventListener("pageshow", refresh);
}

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

if (document.getElementById("check-in")) watchCheckIn(document.getElementById("check-in"));
if (document.getElementById("behind")) followNight();
