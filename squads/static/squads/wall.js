// The wall shows one round at a time, in the largest type that fits.

const SMALLEST_TYPE = 18, LARGEST_TYPE = 110, LONGEST_UNWRAPPED = 13, MOST_COLUMNS = 12;
const wall = document.querySelector(".rounds"), rounds = [...wall.children];
let shown = 0;

// Sizes are in ems, and allow for what wall.css puts around a team.
function bestLayout(teams, people, nameWidth, hasBench) {
  let best = { type: 0 };
  for (let across = 1; across <= Math.min(teams, MOST_COLUMNS); across++) {
    for (let names = 1; names * across <= MOST_COLUMNS; names++) {
      const width = across * (names * (nameWidth + 0.6) + 0.8);
      const height = Math.ceil(teams / across) * (Math.ceil(people / names) * 1.25 + 2.5) + hasBench * 1.4;
      const type = Math.min(wall.clientWidth / width, Math.max(wall.clientHeight / height, SMALLEST_TYPE));
      if (type >= best.type + 0.5 || (type === SMALLEST_TYPE && best.type === type)) best = { type, across, names };
    }
  }
  return best;
}

function fit() {
  const round = rounds[shown], teams = [...round.querySelectorAll(".squad")];
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = "600 100px system-ui, sans-serif";
  const lines = [...round.querySelectorAll("li, h2")].map((line) => line.textContent);
  const widths = (texts) => texts.map((text) => Math.min(pen.measureText(text).width / 100, LONGEST_UNWRAPPED)).sort((a, b) => b - a);
  const people = Math.max(...teams.map((team) => team.querySelectorAll("li").length));
  const hasBench = round.children.length > 1, [longestWord] = widths(lines.flatMap((line) => line.split(/[ -]/)));
  // The few longest names may take two lines, if everyone's type is the larger for it.
  const whole = bestLayout(teams.length, people, widths(lines)[0], hasBench);
  const wrapped = bestLayout(teams.length, people + 1, Math.max(longestWord + 0.6, widths(lines)[Math.floor(lines.length / 8)]), hasBench);
  const layout = wrapped.type > 1.15 * whole.type ? wrapped : whole;
  wall.style.setProperty("--teams", layout.across);
  wall.style.setProperty("--names", layout.names);
  for (let type = Math.min(layout.type, LARGEST_TYPE); ; type *= 0.94) {
    wall.style.setProperty("--type", `${Math.max(type, SMALLEST_TYPE)}px`);
    if (type <= SMALLEST_TYPE || wall.scrollHeight <= wall.clientHeight) break;
  }
}

function step(by) {
  if (!rounds[shown + by]) return;
  rounds[shown].hidden = true;
  rounds[(shown += by)].hidden = false;
  document.getElementById("round-title").textContent = rounds[shown].dataset.title;
  document.querySelector("[name=wall]")?.setAttribute("value", shown + 1); // Adding a QR code keeps the round.
  fit();
}

// A presenter's clicker sends the page keys.
const STEPS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };
document.addEventListener("keydown", ({ key, altKey }) => key in STEPS && !altKey && step(STEPS[key]));

document.addEventListener("click", ({ target }) => {
  if (target.dataset.step) step(Number(target.dataset.step));
  if (target.matches("[data-full-screen]")) document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
});

document.querySelector("[data-full-screen]").hidden = !document.fullscreenEnabled;
addEventListener("resize", fit);
document.fonts.ready.then(fit);
const asked = Number(new URLSearchParams(location.search).get("round")) - 1;
if (asked > 0) step(asked);
fit();
