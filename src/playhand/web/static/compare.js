// The warping plot, linked to the text both ways. `rows`, `rowInView` and `show` are the report's.
const panel = document.querySelector("#warp");

panel?.addEventListener("toggle", async () => {
  const answer = await fetch(panel.dataset.from);
  if (!answer.ok) return void (panel.querySelector(".caption").textContent = "These cannot be warped.");
  const { axes, path } = await answer.json();
  const share = (word, side) => (100 * (word - axes[side].start)) / (axes[side].stop - axes[side].start);
  const point = (a, b) => [share(a, 0), 100 - share(b, 1)];
  const points = rows.map((row) => point(...row.dataset.words.split(" ")));
  const plot = panel.querySelector("svg"), here = panel.querySelector("circle");
  const corners = [...path.map(({ a, b }) => point(a, b)), [100, 0]];
  panel.querySelector("polyline").setAttribute("points", corners.join(" "));

  function follow() {
    const [x, y] = points[Math.max(rowInView(), 0)];
    here.setAttribute("cx", x);
    here.setAttribute("cy", y);
  }
  follow();
  addEventListener("scroll", () => rowInView() >= 0 && follow());
  plot.onclick = (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
    const distances = points.map(([x, y]) => Math.hypot(x - at.x, y - at.y));
    show(distances.indexOf(Math.min(...distances)));
  };
}, { once: true });

// The address holds the place, the filters, the search and the sliders, after its #.
const boxes = [...document.querySelectorAll("#filters input")];
const switches = [...document.querySelectorAll("#search [type=checkbox]")];
const sliders = [...document.querySelectorAll(".same-line input")];
const search = document.querySelector("#search [type=search]");
const firstWords = rows.map((row) => parseInt(row.dataset.words));
let pending;

function placeInView() {
  const box = document.querySelector("#text .current")?.getBoundingClientRect();
  return box && box.bottom > 0 && box.top < innerHeight ? current : rowInView();
}

function remember() {
  const state = new URLSearchParams(), row = placeInView();
  if (row >= 0) state.set("word", firstWords[row]);
  // A passage that the first edition lacks has several rows at one of its words.
  const further = row - firstWords.indexOf(firstWords[row]);
  if (row >= 0 && further) state.set("further", further);
  if (boxes.some((box) => box.checked !== box.defaultChecked))
    state.set("show", boxes.filter((box) => box.checked).map((box) => box.value).join(" "));
  for (const box of switches) if (box.checked) state.set(box.id, "on");
  if (sliders.some((slider) => slider.value !== slider.defaultValue))
    state.set("same", sliders.map((slider) => slider.value).join(" "));
  if (search.value) state.set("find", search.value);
  history.replaceState(null, "", `#${state}`);
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const box of boxes) box.checked = state.get("show")?.split(" ").includes(box.value) ?? box.defaultChecked;
  for (const box of switches) box.checked = state.has(box.id);
  sliders.forEach((slider, at) => {
    slider.value = state.get("same")?.split(" ")[at] ?? slider.defaultValue;
    slider.oninput();
  });
  filter();
  if ((search.value = state.get("find") ?? "")) search.form.requestSubmit();
  if (!state.has("word")) return;
  const word = firstWords.findLast((first) => first <= +state.get("word")) ?? firstWords[0];
  const row = firstWords.indexOf(word) + (parseInt(state.get("further")) || 0);
  if (rows[row]) show(row);
}

history.scrollRestoration = "manual";
if (location.hash) restore();
addEventListener("hashchange", () => location.hash !== "#main" && restore());
for (const change of ["scroll", "input", "submit", "click", "keyup"])
  addEventListener(change, () => {
    clearTimeout(pending);
    pending = setTimeout(remember, 200);
  });

// A new edition opens at the place that was in view, if its base is the text that counts places here.
document.querySelector("#start")?.addEventListener("submit", ({ target }) => {
  const word = firstWords[current] ?? firstWords[0];
  target.action = target.elements.base.value === "0" && word ? `/edition#word=${word}` : "/edition";
});
