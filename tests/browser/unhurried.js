// Playwright acts on whatever it can see, sooner than a person could. This runs first in each page.

// Nothing shows before the page's scripts have run, and nothing takes a click before htmx has wired it up.
const [loading, settling] = [new CSSStyleSheet(), new CSSStyleSheet()];
loading.replaceSync("body { visibility: hidden }");
settling.replaceSync(".htmx-settling { pointer-events: none } :root { --arrival: 0s }"); // Only double taps need the pause.
document.adoptedStyleSheets = [loading, settling];
addEventListener("pageshow", () => (document.adoptedStyleSheets = [settling]));

// A toast is gone in three seconds, so keep its words.
new MutationObserver((changes) => {
  for (const { target } of changes) {
    if (target.id === "toast") document.documentElement.dataset.said += ` ${target.textContent}`;
  }
}).observe(document, { childList: true, subtree: true });
