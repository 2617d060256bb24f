// Cards of text as a PNG. The browser draws it, so names in every script come out as they do on the page.

function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A phone passes a picture on through its share sheet. With a mouse, people expect a file.
function sharePicture(file) {
  const save = () => saveFile(file, file.name), files = [file];
  if (!matchMedia("(pointer: coarse)").matches || !navigator.canShare?.({ files })) return save();
  navigator.share({ files }).catch((error) => error.name === "AbortError" || save());
}

// `groups` holds { name, lines, color }; a group's color is optional. What follows a tab in a line is set on the right.
function makePicture(title, groups, fileName = "teams.png") {
  const LINE = 34, PAD = 20, HEAD = 68, TOP = 84, MOST_LINES = 50, WIDEST = 720, WIDEST_IN_A_ROW = 360, MOST_PIXELS = 16e6;
  const FONTS = { title: "750 32px Bricolage, system-ui", name: "700 24px Bricolage, system-ui", line: "500 22px system-ui" };
  const canvas = document.createElement("canvas"), pen = canvas.getContext("2d");
  const widest = (font, texts) => ((pen.font = font), Math.max(...texts.map((text) => pen.measureText(text).width)));
  const write = (font, text, x, y, room) => ((pen.font = font), (pen.fillStyle = "#1a1d27"), pen.fillText(text, x, y, room));
  const paint = (color, ...area) => ((pen.fillStyle = color), pen.fillRect(...area));

  // A long group runs on over several cards.
  const cards = groups.flatMap((group) =>
    Array.from({ length: Math.ceil(group.lines.length / MOST_LINES) || 1 }, (_, part) => (
      { ...group, lines: group.lines.slice(part * MOST_LINES, (part + 1) * MOST_LINES) }
    )));
  const needed = [widest(FONTS.name, cards.map(({ name }) => name)), widest(FONTS.line, cards.flatMap(({ lines }) => lines))];
  const text = Math.min(Math.max(180, ...needed), WIDEST), cardWidth = text + 2 * PAD;
  const heightOf = (some) => HEAD + LINE * Math.max(...some.map(({ lines }) => lines.length)) + PAD / 2;
  // A few cards stand side by side, unless their lines are so long that a phone would show them tiny.
  const few = text > WIDEST_IN_A_ROW ? 1 : cards.length;
  const across = cards.length < 4 ? few : Math.min(cards.length, Math.ceil(Math.sqrt((cards.length * heightOf(cards)) / cardWidth)));
  const heights = Array.from({ length: Math.ceil(cards.length / across) }, (_, row) => heightOf(cards.slice(row * across, (row + 1) * across)));
  const topOf = (row) => heights.slice(0, row).reduce((top, above) => top + above + PAD, TOP);
  const width = across * (cardWidth + PAD) + PAD, height = topOf(heights.length);

  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height))); // Phones refuse a larger canvas.
  Object.assign(canvas, { width: width * scale, height: height * scale });
  pen.scale(scale, scale);
  paint("#f6f4ee", 0, 0, width, height);
  write(FONTS.title, title, PAD, 54, width - 2 * PAD);
  cards.forEach(({ name, lines, color }, place) => {
    const tier = Math.floor(place / across), x = PAD + (place % across) * (cardWidth + PAD), y = topOf(tier);
    paint("#fff", x, y, cardWidth, heights[tier]);
    paint(color ?? "#ffc94a", x, y, cardWidth, 8);
    write(FONTS.name, name, x + PAD, y + 46, text);
    lines.forEach((line, row) => {
      const [left, right = ""] = line.split("\t"), taken = widest(FONTS.line, [right]), base = y + HEAD + LINE * row + 18;
      write(FONTS.line, left, x + PAD, base, text - taken);
      write(FONTS.line, right, x + PAD + text - taken, base, text);
    });
  });
  canvas.toBlob((blob) => sharePicture(new File([blob], fileName, { type: blob.type })));
}

// A button with data-picture="The title" draws each data-picture-group on the page: its heading, and each
// data-picture-line followed by that attribute's value. Its data-picture-file names the file.
document.addEventListener("click", ({ target }) => {
  const { picture: title, pictureFile } = target.closest("[data-picture]")?.dataset ?? {};
  if (!title) return;
  makePicture(title, [...document.querySelectorAll("[data-picture-group]")].map((group) => ({
    name: group.querySelector("h2, h3").textContent,
    lines: [...group.querySelectorAll("[data-picture-line]")].map((line) => line.textContent + line.dataset.pictureLine),
    color: getComputedStyle(group).borderTopColor,
  })), pictureFile);
});
