// The projector view: one list in large type, which turns its own pages.
const PROJECTED = { boards: "Boards", names: "By name", odds: "Odds", standings: "Standings" };
const PAGE_SECONDS = 10;
const [FEWEST_ROWS, USUAL_ROWS, MOST_ROWS] = [10, 18, 40];
let pageTimer;

function openProjector(wanted) {
  const view = [wanted, ...Object.keys(PROJECTED)].find((id) => PROJECTED[id] && isView(id));
  if (!view) return;
  state.projector = { rows: USUAL_ROWS, paused: false, ...state.projector, view, page: 0 };
  history.replaceState(null, "", `#projector-${view}`);
  if (!byId("projector").open) byId("projector").showModal();
  drawProjector();
  turnLater();
}

function onProjectorClosed() {
  state.projector = null;
  clearTimeout(pageTimer);
  history.replaceState(null, "", `#${currentView()}`);
}

function turnLater() {
  clearTimeout(pageTimer);
  if (!state.projector.paused) pageTimer = setTimeout(commandProjector, PAGE_SECONDS * 1000, "next");
}

function commandProjector(command) {
  const shown = state.projector;
  if (command === "close") return byId("projector").close();
  if (PROJECTED[command]) return openProjector(command);
  if (command === "pause") shown.paused = !shown.paused;
  shown.page += { next: 1, back: -1 }[command] ?? 0;
  shown.rows += { smaller: 2, larger: -2 }[command] ?? 0;
  shown.rows = Math.min(Math.max(shown.rows, FEWEST_ROWS), MOST_ROWS);
  drawProjector();
  turnLater();
}

function drawProjector() {
  const shown = state.projector;
  if (!shown) return;
  const screen = byId("projector");
  const focused = screen.contains(document.activeElement) && document.activeElement.id;
  const section = byId(shown.view);
  const rows = section ? all("tbody tr:not(.reason)", section) : [];
  const abreast = rows.length > shown.rows && innerWidth > 1.5 * innerHeight ? 2 : 1;
  const pages = Math.max(Math.ceil(rows.length / (shown.rows * abreast)), 1);
  const depth = Math.max(Math.ceil(rows.length / (pages * abreast)), 1);
  shown.page = (shown.page + pages) % pages;
  const onPage = rows.slice(shown.page * depth * abreast, (shown.page + 1) * depth * abreast);
  const halves = [onPage.slice(0, depth), onPage.slice(depth)].filter((half) => half.length);
  const lists = make("div", { class: "lists" }, halves.map((half) => projectedTable(section, half)));
  const notices = all(`#top .urgent, #${shown.view} > :is(.provisional, .doubt)`);
  const title = projectorTitle(section, pages);
  screen.replaceChildren(title, ...notices.map((one) => one.cloneNode(true)), lists, controls());
  lists.style.setProperty("--row", `${lists.clientHeight / (Math.max(depth, FEWEST_ROWS) + 1)}px`);
  lists.style.setProperty("--widest", `${lists.clientWidth / abreast / 32}px`);
  (byId(focused) ?? screen).focus();
}

function projectorTitle(section, pages) {
  const name = textOf(section?.querySelector("h2")) || "Nothing to show yet";
  const event = make("p", {}, textOf(document.querySelector("h1")));
  const page = pages > 1 && make("b", {}, `Page ${state.projector.page + 1} of ${pages}`);
  return make("div", { class: "title" }, make("h2", {}, name), event, page);
}

// Only the columns that can be read from across a hall.
function projectedTable(section, rows) {
  const detail = ".minor, .ask, .figure, .weight";
  const heads = headCells(section.querySelector("table")).filter((head) => !head.matches(detail));
  const labels = heads.map((head) =>
    make("th", { class: head.className }, head.dataset.group || textOf(head)),
  );
  const plain = (cell) => make("td", { class: cell.className }, textOf(cell));
  const body = rows.map((row) => make("tr", {}, heads.map((head) => plain(row.cells[head.cellIndex]))));
  return make("table", {}, make("thead", {}, make("tr", {}, labels)), make("tbody", {}, body));
}

function controls() {
  const { view, paused } = state.projector;
  const button = (command, label, more = {}) =>
    make("button", { id: `projector-do-${command}`, "data-command": command, ...more }, label);
  const lists = Object.entries(PROJECTED).filter(([id]) => isView(id));
  return make(
    "div",
    { class: "controls" },
    lists.map(([id, label]) => button(id, label, { "aria-pressed": id === view })),
    button("back", "← Back"),
    button("pause", paused ? "Resume" : "Pause"),
    button("next", "Next →"),
    button("smaller", "− Smaller"),
    button("larger", "+ Larger"),
    button("close", "Close"),
  );
}
