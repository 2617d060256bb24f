// Stands in for a page that cannot be reached. It keeps these few public files, and never a page of anyone's own.

const OFFLINE = "{% url 'offline' %}";
const KEPT = [OFFLINE, "{% static 'base.css' %}", "{% static 'components.css' %}", "{% static 'logo.svg' %}"];

async function keep() {
  const cache = await caches.open("offline");
  await cache.addAll(KEPT.map((path) => new Request(path, { credentials: "omit" })));
}

addEventListener("install", (event) => event.waitUntil(keep().then(() => skipWaiting())));

// A form that cannot be sent is left to the browser, which can send it again.
addEventListener("fetch", (event) => {
  const { request } = event, path = request.mode === "navigate" ? OFFLINE : new URL(request.url).pathname;
  if (request.method === "GET" && KEPT.includes(path)) event.respondWith(fetch(request).catch(() => caches.match(path)));
});
