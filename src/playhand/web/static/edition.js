// The panel in which an editor decides. `rows`, `current` and `show` are the collation's.
const editor = document.querySelector("#editor"), decisions = document.querySelector("#decisions");
const span = (text) => text.split(" ").map(Number);
const pieces = rows.map((row) => span(row.dataset.pieces));
let picked = "", asking = Promise.resolve(), latest = 0, listed;

// Requests go in turn, so that an old answer never covers a newer one. No decision is skipped.
function ask(body) {
  const query = new URLSearchParams({ row: rows[current]?.dataset.pieces ?? "", picked }), turn = ++latest;
  asking = asking.then(async () => {
    if (!body && turn < latest) return;
    const answer = await fetch(`${location.pathname}/line?${query}`, body && { method: "POST", body });
    if (answer.headers.get("Content-Type") !== "application/json") {
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      return fail(page.querySelector("[role=alert]").textContent);
    }
    const state = await answer.json();
    list(state.decisions);
    // What was typed for a refused decision stays, unless the choices are no longer the same.
    const typed = answer.ok ? [] : [...editor.querySelectorAll("input:not([type])")].filter((box) => box.value);
    fill(state.panel);
    point(!body && !picked);
    if (!answer.ok || (picked && !body)) editor.scrollTop = 0;
    for (const box of typed) {
      const again = editor.querySelector(`[data-span="${box.closest(".choice").dataset.span}"] [name=${box.name}]`);
      if (again) Object.assign(again, { value: box.value }).closest("details").open = true;
    }
  }).catch(() => fail(`The workbench did not answer${body ? ", so that may not be saved" : ""}. Check that it is running, and try again.`));
}

function fail(message) {
  editor.querySelector(".error")?.remove();
  editor.prepend(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: message }));
}

// The keyboard stays at the words at which it was.
function fill(panel) {
  const focused = editor.contains(document.activeElement) && document.activeElement;
  const at = (focused?.dataset?.word && picked) || focused?.closest?.(".choice")?.dataset.span;
  editor.innerHTML = panel;
  if (focused) (editor.querySelector(`[data-span="${at}"] button`) ?? editor).focus();
}

// A line may have several entries. The one for the outlined difference is outlined too.
function point(scrolls) {
  const marked = [...(rows[current]?.querySelectorAll(".chosen") ?? [])].map((mark) => plain(mark.textContent));
  const choices = [...editor.querySelectorAll(".choice")];
  const readings = (choice) => [...choice.querySelectorAll(".offers span")].map((words) => plain(words.textContent));
  const found = choices.find((choice) => readings(choice).some((words) => marked.includes(words)));
  for (const choice of choices) choice.classList.toggle("pointed", choice === found);
  if (scrolls) editor.scrollTop = (found?.offsetTop ?? 0) - 60;
}

const rowOf = ([start, stop]) => {
  const inside = pieces.findIndex(([first, last]) => (start === stop ? first === last && first === start : start < last));
  return inside >= 0 ? inside : pieces.findIndex(([, last]) => start <= last);
};

function list(html) {
  if (html === listed) return;
  decisions.innerHTML = listed = html;
  for (const row of document.querySelectorAll("#text [data-decided]")) delete row.dataset.decided;
  for (const { dataset } of decisions.querySelectorAll("li:has(.goto)")) {
    const row = rows[rowOf(span(dataset.pieces))].dataset;
    row.decided = `${row.decided ?? ""}✎ ${dataset.said}\n`;
  }
}

for (const place of [editor, decisions])
  place.addEventListener("submit", (event) => {
    event.preventDefault();
    const body = new FormData(event.target, event.submitter);
    body.set("texts", editor.dataset.texts);
    if (event.target.dataset.sent) return; // A double press is one decision.
    event.target.dataset.sent = "yes";
    ask(body);
    asking.then(() => delete event.target.dataset.sent);
  });

editor.addEventListener("click", (event) => {
  const word = event.target.closest("[data-word]")?.dataset.word;
  if (!word) return;
  const ends = [...span(word), ...(event.shiftKey && picked ? span(picked) : [])];
  picked = `${Math.min(...ends)} ${Math.max(...ends)}`;
  ask();
});
decisions.addEventListener("click", (event) => {
  if (event.target.matches(".goto")) show(rowOf(span(event.target.closest("li").dataset.pieces)));
});
addEventListener("row", () => {
  picked = "";
  ask();
});
addEventListener("difference", point);
addEventListener("keydown", (event) => {
  if (event.key === "e" && isShortcut(event)) (editor.querySelector(".pointed button") ?? editor.querySelector(".choice button, .printed button") ?? editor).focus();
});
// Another window may have decided something meanwhile.
addEventListener("focus", async () => {
  const answer = await fetch(`${location.pathname}/line`).catch(() => null);
  const typing = [...editor.querySelectorAll("input:not([type])")].some((box) => box.value);
  if (answer?.ok && !typing && (await answer.json()).decisions !== listed) ask();
});
ask();
