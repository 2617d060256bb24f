// Small behaviours that pages ask for with data attributes. Loaded before first paint, for the theme.

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=31536000;samesite=lax`;

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
}

async function copy(button) {
  const text = button.dataset.copy;
  // Browsers offer the clipboard only over HTTPS and on localhost.
  if (!navigator.clipboard) return prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  announce("Copied");
}

function announce(words) {
  const toast = document.getElementById("toast");
  toast.textContent = words;
  setTimeout(() => toast.textContent === words && (toast.textContent = ""), 3000);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-switch-theme]")) switchTheme();
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("htmx:sendError", () => announce("The site cannot be reached. Check your connection."));
document.addEventListener("htmx:responseError", ({ detail }) => announce(`That did not work (${detail.xhr.status}).`));
