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
