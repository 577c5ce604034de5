const $ = (selector) => document.querySelector(selector);
const rows = [...document.querySelectorAll("#text .row")];
const bands = $("#map svg").viewBox.baseVal.width;
let current = -1;

function show(index) {
  if (index < 0) return;
  rows[current]?.classList.remove("current");
  current = index;
  rows[index].hidden = false;
  rows[index].classList.add("current");
  centre(rows[index], 3);
}

// Rows learn their height only when they come into view, so it takes a few frames to settle.
function centre(row, tries) {
  row.scrollIntoView({ block: "center" });
  if (tries) requestAnimationFrame(() => centre(row, tries - 1));
}

function differs(row) {
  const kinds = [...document.querySelectorAll("#filters input:checked")].map((box) => "." + box.value);
  return kinds.length > 0 && row.querySelector(kinds.join()) !== null;
}

function filter() {
  for (const box of document.querySelectorAll("#filters input"))
    $("#collation").classList.toggle("show-" + box.value, box.checked);
  for (const row of rows) row.hidden = $("#fold").checked && !differs(row);
}

function rowInView() {
  const middle = document.elementFromPoint(innerWidth / 2, innerHeight * 0.6);
  return rows.indexOf(middle?.closest("#text .row"));
}

function step(by) {
  const box = rows[current]?.getBoundingClientRect();
  let index = (box && box.bottom > 0 && box.top < innerHeight ? current : rowInView()) + by;
  while (rows[index] && !differs(rows[index])) index += by;
  if (rows[index]) show(index);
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
  if (refs.length) return refs.slice(0, 1);
  const place = /^(\d+\.\d+\.)(\d+)$/.exec(query);
  if (place) {
    const within = (ref) => ref.startsWith(place[1]) && +ref.slice(place[1].length) <= +place[2];
    return [rows.findLastIndex((row) => within(row.firstChild.textContent))].filter((at) => at >= 0);
  }
  const found = new Set(), words = plain(query);
  for (const lines of words ? (columns ??= index()) : []) {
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
  const move = event.target.closest(".show-moved .moved");
  const column = (span) => [...span.closest(".row").children].indexOf(span.closest("[data-regular]"));
  const ends = move ? [...document.querySelectorAll(`[data-move="${move.dataset.move}"]`)] : [];
  show(rows.indexOf(ends.find((end) => column(end) !== column(move))?.closest(".row")));
};
addEventListener("scroll", () => {
  const row = rows[rowInView()];
  if (row) $("#here").style.left = (100 * row.dataset.band) / bands + "%";
});
addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox], [type=range])");
  const by = { n: 1, p: -1 }[event.key];
  if (by && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) step(by);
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
