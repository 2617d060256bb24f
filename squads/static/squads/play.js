// The Play page: what the ticks would give, and a role lock for each ticked player.

const play = document.getElementById("play");
const ticked = () => tickBoxes(play).filter((box) => box.checked);

// As Night.allows_lobbies has it. Only League of Legends has `seats`.
function showCount() {
  const count = ticked().length, { seats, most, mostLobbies } = play.dataset;
  const choice = play.querySelector("[data-lobbies-from]");
  const { "night-team_count": teams, "night-team_size": size, "night-lobbies": lobbies } = play.elements;
  choice.hidden = count < choice.dataset.lobbiesFrom || Boolean(teams && (teams.value > 2 || !size.value));
  const games = choice.hidden || lobbies.value === "single" ? 1 : Math.min(Math.floor(count / (seats ?? 2 * size.value)), mostLobbies);
  let outlook = "";
  if (games > 1) outlook = `: ${games} lobbies`;
  else if (count > 1 && count < seats) outlook = ": no roles";
  else if (count > seats) outlook = `: ${count - seats} on the bench`;
  play.querySelector("[data-headcount]").value = hasPaste(play) ? "Those in the paste" : `${count} ticked${outlook}`;
  play.querySelector("[name=way][value=game]").hidden = count > most && !hasPaste(play);
}

function watchLocks(list) {
  // Going back restores a page's own fields, but not those that a script has made.
  const locks = history.state?.locks ?? Object.fromEntries(new URLSearchParams(list.dataset.locks));

  function lockFor(box) {
    const lock = play.querySelector("template").content.cloneNode(true), select = lock.querySelector("select");
    lock.querySelector("span").textContent = box.closest("label").querySelector("b").textContent;
    select.name = `lock-${box.value}`;
    select.value = locks[box.value] ?? "";
    select.addEventListener("change", () => {
      locks[box.value] = select.value;
      history.replaceState({ locks }, "");
    });
    return lock;
  }

  const refresh = () => list.replaceChildren(...(ticked().length ? ticked().map(lockFor) : ["Tick players first."]));
  play.addEventListener("input", ({ target }) => target.matches("select") || refresh());
  addEventListener("pageshow", refresh);
  if (Object.values(locks).some(Boolean)) list.closest("details").open = true;
}

// Whoever asks for three teams and then plays just one game means three there too.
play.elements["night-team_count"]?.addEventListener("input", ({ target }) => fillForm(play, { count: target.value, by: "teams" }));
play.addEventListener("input", showCount);
addEventListener("pageshow", showCount);
if (play.querySelector("[data-locks]")) watchLocks(play.querySelector("[data-locks]"));
