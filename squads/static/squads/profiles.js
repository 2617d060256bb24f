// A finished sync reloads the page, which must not throw away what an admin is entering.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const boxes = [...document.querySelectorAll("main form[method=post] :is(textarea, [type=text], [type=file])")];
  if (event.detail.xhr.getResponseHeader("HX-Refresh") && boxes.some((box) => box.value)) event.preventDefault();
});
