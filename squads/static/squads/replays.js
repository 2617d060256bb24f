// Sends replays as soon as they are dropped or chosen, and of each only the part that is read.
// A replay's 15 MB become 100 KB, and the chat credentials in the client's JSON never leave the browser.

const MOST_FILES = 100, MOST_METADATA = 2 ** 20, MOST_JSON = 128 * 2 ** 20;
const HEADER = 288, OLD_METADATA_PLACE = 268;

const dropForm = () => document.querySelector("form[data-replays]");
const numberAt = async (file, place) => new DataView(await file.slice(place, place + 4).arrayBuffer()).getUint32(0, true);

// What cannot be right is sent as a header alone, and the site says what is wrong with it.
async function replayPart(file, isOld) {
  const header = file.slice(0, HEADER);
  if (file.size <= HEADER) return [file];
  if (isOld) {
    const end = await numberAt(file, OLD_METADATA_PLACE) + await numberAt(file, OLD_METADATA_PLACE + 4);
    return [end <= 2 * MOST_METADATA ? file.slice(0, end) : header];
  }
  const tail = await numberAt(file, file.size - 4) + 4;
  if (tail > MOST_METADATA) return [header, new Uint8Array(4)];
  return tail + HEADER < file.size ? [header, file.slice(-tail)] : [file];
}

function jsonPart(text, keys) {
  const kept = (json) => JSON.stringify(JSON.parse(json), keys);
  const keptOrBroken = (line) => {
    try { return line.trim() && kept(line); } catch { return "{…}"; }
  };
  try {
    return kept(text);
  } catch {
    if (/^\{.*\}\s*\n/.test(text)) return text.split("\n", 5000).map(keptOrBroken).join("\n");
    return /^\s*\{/.test(text) ? "{" : "?";
  }
}

async function neededPart(file, keys) {
  const start = new Uint8Array(await file.slice(0, 5).arrayBuffer());
  if (String.fromCharCode(...start).startsWith("RIOT")) return replayPart(file, start[4] === 0);
  if (file.size > MOST_JSON) return ["?"];
  const isPacked = start[0] === 0x1f && start[1] === 0x8b;
  const stream = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  return [jsonPart(await new Response(stream).text(), keys)];
}

async function send(form, files) {
  if (!files.length || form.ariaBusy) return;
  if (files.length > MOST_FILES) return announce(`Drop ${MOST_FILES} files at most at a time.`);
  form.ariaBusy = true;
  const keys = form.dataset.replays.split(" "), parts = new DataTransfer();
  for (const file of files) parts.items.add(new File(await neededPart(file, keys).catch(() => ["{"]), file.name));
  form.elements.file.files = parts.files;
  form.requestSubmit();
  form.ariaBusy = null;
}

document.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.form === dropForm()) send(target.form, [...target.files]);
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    const form = dropForm();
    if (!form || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("is-aimed-at", kind === "dragover");
    if (kind === "drop") send(form, [...event.dataTransfer.files]);
  });
}
