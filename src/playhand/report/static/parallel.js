const $ = (selector) => document.querySelector(selector);
const rows = [...document.querySelectorAll("#text .row")];
const bands = $("#map svg").viewBox.baseVal.width;
const places = new Map(rows.map((row, at) => [row, at]));
let current = -1, settling = false;

function show(index) {
  if (index < 0) return;
  select(index);
  rows[index].hidden = false;
  centre(rows[index], 3);
}

function select(index) {
  if (index === current) return;
  rows[current]?.classList.remove("current");
  current = index;
  rows[index].classList.add("current");
  dispatchEvent(new Event("row"));
}

// Rows learn their height only when they come into view, so it takes a few frames to settle.
function centre(row, tries) {
  row.scrollIntoView({ block: "center" });
  settling = tries > 0;
  if (tries) requestAnimationFrame(() => centre(row, tries - 1));
}

// Each difference of a ticked kind, with its marks. Previous and Next stop once at each.
let stops = [], stop = -1;

function filter() {
  const ticked = new Set();
  for (const box of document.querySelectorAll("#filters input")) {
    $("#collation").classList.toggle("show-" + box.value, box.checked);
    if (box.checked) ticked.add(box.value);
  }
  const marks = new Map();
  for (const span of document.querySelectorAll("#text [data-stops]"))
    for (const [kind, name] of span.dataset.stops.split(" ").map((mark) => mark.split(":")))
      if (ticked.has(kind)) marks.get(name)?.push(span) ?? marks.set(name, [span]);
  choose(-1);
  stops = [...marks.values()].map((spans) => ({ spans, row: places.get(spans[0].closest(".row")) }));
  choose(-1);
  const marked = [...ticked].map((kind) => "." + kind).join();
  for (const row of rows) row.hidden = $("#fold").checked && !(marked && row.querySelector(marked));
}

function choose(index) {
  stops[stop]?.spans.forEach((span) => span.classList.remove("chosen"));
  stop = index;
  stops[stop]?.spans.forEach((span) => span.classList.add("chosen"));
  $("#count").value = stop < 0 ? `${stops.length.toLocaleString("en")} differences` : `${stop + 1} of ${stops.length}`;
  dispatchEvent(new Event("difference"));
}

function rowInView() {
  const box = $("#text").getBoundingClientRect();
  // There are gaps between rows, and headings.
  for (let down = 0; down < 100; down += 10) {
    const row = document.elementFromPoint(box.left + 10, innerHeight / 2 + down)?.closest("#text .row");
    if (row) return places.get(row);
  }
  return -1;
}

function step(by) {
  const box = rows[current]?.getBoundingClientRect();
  const row = box && box.bottom > 0 && box.top < innerHeight ? current : scrollY ? rowInView() : -1;
  let index = stop + by;
  if (stops[stop]?.row !== current || (row !== current && !settling))
    index = by > 0 ? stops.findIndex((s) => s.row >= row) : stops.findLastIndex((s) => s.row < row);
  if (!stops[index]) return;
  choose(index);
  show(stops[index].row);
}

// Old and new spellings meet: haue and have, ſo and so.
const plain = (text) =>
  text.normalize("NFKD").toLowerCase().replaceAll("vv", "w").replaceAll("v", "u")
    .replaceAll("j", "i").replace(/[\p{M}'’]/gu, "").replace(/[^\p{L}]+/gu, " ").trim();

// Each column as one string, printed and regular, so that a phrase may run over a line's end.
let columns;
function index() {
  const sides = [...rows[0].children].slice(1).map((_, side) => rows.map((row) => row.children[side + 1]));
  const spell = (cells, text) => cells.map((cell) => (plain(text(cell)) + " ").trimStart());
  return sides.flatMap((cells) => [
    spell(cells, (cell) => cell.textContent),
    spell(cells, (cell) => cell.dataset.regular),
  ]);
}

function matching(query) {
  const refs = rows.flatMap((row, at) => ((row.firstChild.textContent + ".").startsWith(query + ".") ? [at] : []));
  // A long passage that the standard edition lacks has one number for all its rows.
  const same = refs.filter((at) => rows[at].firstChild.textContent === query);
  if (refs.length) return same.length ? same : refs.slice(0, 1);
  const place = /^(\d+\.\d+\.)(\d+)$/.exec(query);
  if (place) {
    const within = (ref) => ref.startsWith(place[1]) && +ref.slice(place[1].length) <= +place[2];
    return [rows.findLastIndex((row) => within(row.firstChild.textContent))].filter((at) => at >= 0);
  }
  const exact = holding(plain(query), (text) => text);
  return exact.length ? exact : holding(plain(query), withoutFinalE);
}

// Blowe windes, blow windes and blow winds.
const withoutFinalE = (text) => text.replace(/(?<=\p{L}{3})e(?=s?( |$))/gu, "");

function holding(phrase, loosened) {
  const found = new Set(), words = loosened(phrase);
  for (const column of words ? (columns ??= index()) : []) {
    const lines = column.map(loosened);
    const whole = " " + lines.join("");
    let line = 0, end = lines[0].length;
    for (let at = whole.indexOf(" " + words); at >= 0; at = whole.indexOf(" " + words, at + 1)) {
      while (end <= at) end += lines[++line].length;
      found.add(line);
    }
  }
  return [...found].sort((a, b) => a - b);
}

$("#search").onsubmit = (event) => {
  event.preventDefault();
  const found = matching($("#search input").value.trim());
  rows.forEach((row) => row.classList.remove("found"));
  found.forEach((at) => rows[at].classList.add("found"));
  const next = Math.max(found.findIndex((at) => at > current), 0);
  $("#search output").value = found.length ? `${next + 1} of ${found.length}` : "Not found";
  show(found[next] ?? -1);
};
$("#filters").onchange = $("#fold").onchange = filter;
$("#next").onclick = () => step(1);
$("#previous").onclick = () => step(-1);
$("#map").onclick = (event) => {
  const box = $("#map").getBoundingClientRect();
  const band = ((event.clientX - box.left) / box.width) * bands;
  show(Math.max(rows.findLastIndex((row) => row.dataset.band <= band), 0));
};
$("#text").onclick = (event) => {
  const span = event.target.closest("[data-stops]"), row = places.get(event.target.closest(".row"));
  if (row >= 0) select(row);
  const index = stops.findLastIndex(({ spans }) => spans.includes(span));
  if (index < 0 || !getSelection().isCollapsed) return;
  choose(index);
  // A moved passage that is not shown beside its counterpart leads to it.
  const cell = (mark) => [...mark.closest(".row").children].indexOf(mark.closest("[data-regular]"));
  const others = stops[index].spans.filter((mark) => cell(mark) !== cell(span));
  const ends = others.map((mark) => places.get(mark.closest(".row")));
  if (span.matches(".moved") && ends.length && !ends.includes(row)) show(ends[0]);
};
addEventListener("scroll", () => {
  const row = rows[rowInView()];
  if (row) $("#here").style.left = (100 * row.dataset.band) / bands + "%";
});
const isShortcut = (event) =>
  !event.target.matches("textarea, select, input:not([type=checkbox], [type=range])") &&
  !event.ctrlKey && !event.metaKey && !event.altKey;
addEventListener("keydown", (event) => {
  const by = { n: 1, p: -1 }[event.key];
  if (by && isShortcut(event)) step(by);
});
for (const rule of document.querySelectorAll(".same-line")) {
  const slider = rule.querySelector("input"), [share, ...counts] = rule.querySelectorAll("output");
  slider.oninput = () => {
    share.value = slider.ariaValueText = { 0: "any", 10: "all" }[slider.value] ?? slider.value + "0%";
    JSON.parse(rule.dataset.curve)[slider.value].forEach((n, side) => (counts[side].value = n.toLocaleString("en")));
  };
  slider.oninput();
}
filter();
