// The projector view: one list in large type, which turns its own pages.
const PROJECTED = { boards: "Boards", names: "By name", odds: "Odds", groups: "Groups", standings: "Standings" };
const PAGE_SECONDS = 10;
const [FEWEST_ROWS, USUAL_ROWS] = [10, 18]; // on a screen, before any zoom
const [ZOOM_STEP, LEAST_ZOOM] = [1.07, -10];
const ROW_EMS = 1.8;
const GAP_EMS = 1.5;
const ROWS_MEASURED = 12; // for each column
let pageTimer;

function openProjector(wanted) {
  const view = [wanted, ...Object.keys(PROJECTED)].find((id) => PROJECTED[id] && isView(id));
  if (!view) return;
  state.projector = { zoom: 0, paused: false, ...state.projector, view, page: 0 };
  updateAddress();
  if (!byId("projector").open) byId("projector").showModal();
  drawProjector();
  turnLater();
}

function onProjectorClosed() {
  state.projector = null;
  clearTimeout(pageTimer);
  updateAddress();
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
  shown.zoom += { smaller: -1, larger: 1 }[command] ?? 0;
  drawProjector();
  turnLater();
}

function drawProjector() {
  const shown = state.projector;
  if (!shown) return;
  const screen = byId("projector");
  const focused = screen.contains(document.activeElement) && document.activeElement.id;
  const section = byId(shown.view);
  const lists = make("div", { class: "lists" });
  const notices = all(`#top .urgent, #${shown.view} > :is(.provisional, .doubt)`);
  screen.replaceChildren(projectorTitle(section, 1), ...notices.map((one) => one.cloneNode(true)), lists, controls());
  const tables = (section ? all("table", section) : []).map((table) => all("tbody tr:not(.reason)", table));
  const pages = tables.flat().length ? fillLists(lists, tables) : 1;
  screen.firstChild.replaceWith(projectorTitle(section, pages));
  (byId(focused) ?? screen).focus();
}

// Show one page of the tables' rows, in type no larger than leaves every name whole. Counts the pages.
function fillLists(lists, tables) {
  const shown = state.projector;
  const { clientWidth: width, clientHeight: height } = lists;
  const measured = tables.map((rows) => columnEms(lists, rows));
  const columns = measured[0].map((_, at) => Math.max(...measured.map((ems) => ems[at] ?? 0)));
  const wide = Math.max(...[columns, ...measured].map(sum));
  const sizeFor = (abreast) => width / (abreast * wide + (abreast - 1) * GAP_EMS);
  const count = tables.flat().length;
  let usual = Math.min(height / (Math.min(Math.max(count, FEWEST_ROWS), USUAL_ROWS) + 1) / ROW_EMS, sizeFor(1));
  // Slightly smaller type is worth a second column.
  if (count > USUAL_ROWS && sizeFor(2) > 0.75 * usual) usual = Math.min(usual, sizeFor(2));
  const largest = Math.min(sizeFor(1), height / 3 / ROW_EMS);
  const mostZoom = Math.floor(Math.log(largest / usual) / Math.log(ZOOM_STEP));
  shown.zoom = Math.min(Math.max(shown.zoom, LEAST_ZOOM), mostZoom);
  byId("projector-do-larger").ariaDisabled = shown.zoom === mostZoom;
  byId("projector-do-smaller").ariaDisabled = shown.zoom === LEAST_ZOOM;
  const size = usual * ZOOM_STEP ** shown.zoom;
  const depth = Math.max(Math.floor(height / (size * ROW_EMS) + 1e-6) - 1, 1);
  let abreast = 1;
  while (abreast < (shown.zoom < 0 ? 4 : 2) && sizeFor(abreast + 1) >= size) abreast += 1;
  const pages = paged(tables, depth, abreast);
  shown.page = (shown.page + pages.length) % pages.length;
  lists.style.fontSize = `${size}px`;
  const column = (stack) => make("div", {}, stack.map((rows) => projectedTable(rows, columns)));
  lists.replaceChildren(...pages[shown.page].map(column));
  return pages.length;
}

// Pages of columns of runs of rows, spread evenly. Short tables stand one above another.
function paged(tables, depth, abreast) {
  const evenly = (items, most) => {
    const columns = Math.ceil(items.length / most);
    const whole = columns > abreast ? Math.ceil(columns / abreast) * abreast : columns;
    return inRuns(items, Math.ceil(items.length / whole));
  };
  const runs = tables.flatMap((rows) => evenly(rows, depth));
  const deepest = Math.max(...runs.map((rows) => rows.length));
  return inRuns(evenly(runs, Math.floor((depth + 1) / (deepest + 1))), abreast);
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function inRuns(items, length) {
  const count = Math.ceil(items.length / length);
  return Array.from({ length: count }, (_, at) => items.slice(at * length, (at + 1) * length));
}

// The width that each column needs, in ems, measured on the rows with the longest cells.
function columnEms(lists, rows) {
  const longest = projectedHeads(rows[0]).flatMap(({ cellIndex }) => {
    const lengths = rows.map((row) => [row.cells[cellIndex].textContent.length, row]);
    return lengths.sort(([a], [b]) => b - a).slice(0, ROWS_MEASURED).map(([, row]) => row);
  });
  const table = projectedTable([...new Set(longest)]);
  table.style.cssText = "position: absolute; width: max-content; max-width: none; font-size: 20px";
  lists.replaceChildren(table);
  return headCells(table).map((head) => (1.02 * head.getBoundingClientRect().width) / 20);
}

function projectorTitle(section, pages) {
  const name = textOf(section?.querySelector("h2")) || "Nothing to show yet";
  const event = make("p", {}, textOf(document.querySelector("h1")));
  const page = pages > 1 && make("b", {}, `Page ${state.projector.page + 1} of ${pages}`);
  return make("div", { class: "title" }, make("h2", {}, name), event, page);
}

// Only the columns that can be read from across a hall.
function projectedHeads(row) {
  return headCells(row.closest("table")).filter((head) => !head.matches(".minor, .ask, .figure, .weight"));
}

function projectedTable(rows, ems = []) {
  const heads = projectedHeads(rows[0]);
  const labels = heads.map((head, at) => {
    const style = ems[at] ? `width: ${(100 * ems[at]) / sum(ems)}%` : "width: auto";
    return make("th", { class: head.className, style }, head.dataset.group || textOf(head));
  });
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
