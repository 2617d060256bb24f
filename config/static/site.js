// Small behaviours that pages ask for with data attributes. Loaded before first paint, for the theme.

const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=31536000;samesite=lax`;

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
}

async function copy(text) {
  // Browsers offer the clipboard only over HTTPS and on localhost.
  if (!navigator.clipboard) return prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  announce("Copied");
}

function share(text) {
  if (!navigator.share) return copy(text);
  navigator.share({ text }).catch((error) => error.name === "AbortError" || copy(text));
}

function announce(words) {
  const toast = document.getElementById("toast");
  toast.textContent = words;
  setTimeout(() => toast.textContent === words && (toast.textContent = ""), 3000);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-switch-theme]")) switchTheme();
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]").dataset.copy);
  if (target.closest("[data-share]")) share(target.closest("[data-share]").dataset.share);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
});

// Logging in, in any tab, changes the token.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm, token = event.target.elements.csrfmiddlewaretoken;
  if (question && !confirm(question)) event.preventDefault();
  if (token && csrfToken()) token.value = csrfToken();
  if (event.target.matches("[data-logs-out]") && !event.defaultPrevented) localStorage.logout = Date.now();
});

// Logging out, in any tab, wipes what the tabs keep. A page that shows some of it listens for "logout".
function forgetAfterLogout() {
  const latest = localStorage.logout ?? "";
  if ((sessionStorage.logout ?? latest) !== latest) sessionStorage.clear();
  sessionStorage.logout = latest;
  if (logoutAtLoad !== latest) dispatchEvent(new Event("logout"));
  logoutAtLoad = latest;
}

let logoutAtLoad = localStorage.logout ?? "";
forgetAfterLogout();
addEventListener("pageshow", forgetAfterLogout);
addEventListener("storage", forgetAfterLogout);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get" && csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
});

// On a phone, the first error can be screens below the top of the page.
function showFirstError(part) {
  const error = part.querySelector(".errorlist");
  if (!error) return;
  for (let fold = error.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  error.scrollIntoView({ block: "center" });
}

addEventListener("DOMContentLoaded", () => {
  showFirstError(document);
  document.querySelector("[data-sends-itself]")?.requestSubmit();
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig?.triggeringEvent?.type === "submit") showFirstError(document);
});

// Sent without htmx, a form is kept through the login.
function sendPlainly(form, button) {
  if (button?.name) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }));
  form.submit();
}

document.addEventListener("htmx:sendError", () => announce("The site cannot be reached. Check your connection."));
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig: { elt, triggeringEvent } } }) => {
  document.getElementById("login-ended").hidden = xhr.status !== 401;
  if (xhr.status === 401 && elt.matches("form[action]")) sendPlainly(elt, triggeringEvent?.submitter);
});
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.status === 503) announce("The site is busy. Try again in a moment.");
  else if (xhr.status !== 401) announce(`That did not work (${xhr.status}).`);
});

// Browsers offer service workers only over HTTPS and on localhost. Without one, they show their own offline page.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));

// A site on this very computer needs no network, so it is asked before it is called offline.
async function showConnection() {
  const isReached = navigator.onLine || (await fetch("/offline/", { method: "HEAD" }).then(() => true, () => false));
  document.getElementById("offline").hidden = isReached || navigator.onLine;
}

for (const change of ["online", "offline", "pageshow"]) addEventListener(change, showConnection);
