// On the front page one form serves both: with more than one round, it asks for a plan in place of a draw.

const roundsField = document.getElementById("rounds");
const wantsRounds = () => !["", "1"].includes(roundsField.value);

roundsField.form.addEventListener("input", () => {
  roundsField.form.querySelector(".go span").textContent = wantsRounds() ? "Plan the rounds" : "Make teams";
});

document.addEventListener("htmx:configRequest", (event) => {
  if (!event.detail.elt.matches("#quick, #again")) return;
  const isUnderWay = document.querySelector("[data-replanned]");
  if (isUnderWay && !confirm("Start afresh? The rounds that have been played are replaced too.")) event.preventDefault();
  if (wantsRounds()) event.detail.path = roundsField.dataset.action;
});

// A refusal belongs beside its form, not below all the rounds.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const place = detail.requestConfig.elt.querySelector("#replan-refusal");
  if (place && detail.xhr.getResponseHeader("HX-Retarget")) detail.target = place;
});
