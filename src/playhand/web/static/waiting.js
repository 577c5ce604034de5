const shown = document.querySelector("#progress");
const label = shown.querySelector("span"), bar = shown.querySelector("progress");
let cancelled = false;
addEventListener("submit", () => (cancelled = true));

try {
  for (;;) {
    const { done, stages } = await (await fetch(shown.dataset.from)).json();
    if (done) break;
    const [name, steps, total] = stages.at(-1) ?? ["Working"];
    if (label.textContent !== name) label.textContent = name;
    total ? Object.assign(bar, { max: total, value: steps }) : bar.removeAttribute("value");
  }
  if (!cancelled) location.reload();
} catch {
  if (!cancelled) label.textContent = "The workbench has stopped. Start it again, and reload this page.";
}
