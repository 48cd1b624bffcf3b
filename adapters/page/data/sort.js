// Sort a table by a column. Blank cells stay last, and ties keep the table's own order.
const alphabet = new Intl.Collator(undefined, { numeric: true });

function numberIn(text) {
  const digits = text.replace("½", ".5").replace("▲", "").replace("▼", "-").replace("<0.1", "0");
  return parseFloat(digits);
}

function prepareSorting(section) {
  const table = section.querySelector(".sortable");
  if (!table) return;
  headCells(table).forEach((head) => {
    const { label } = head.dataset;
    const attributes = { id: `sort-${section.id}-${label}`, title: `Sort by ${label}` };
    head.replaceChildren(make("button", attributes, textOf(head)));
  });
  [...table.tBodies[0].rows].forEach((row, place) => (row.place = place));
  if (state.sorts[section.id]) applySort(section);
}

function sortKey(cell, kind) {
  const text = textOf(cell.querySelector("a") ?? cell);
  if (cell.classList.contains("move")) return numberIn(text) || 0;
  if (!text) return null;
  return kind === "text" ? text : numberIn(text);
}

function applySort(section) {
  const table = section.querySelector(".sortable");
  const { label, reversed } = state.sorts[section.id];
  const heads = headCells(table);
  const head = heads.find((one) => one.dataset.label === label);
  heads.forEach((one) => one.removeAttribute("aria-sort"));
  if (!head) return;
  const kind = head.dataset.sort;
  // A weight is rounded, so it sorts by the rank beside it.
  const column = head.cellIndex - (kind === "as-before" ? 1 : 0);
  const sign = (kind === "down") === reversed ? 1 : -1;
  const compare = kind === "text" ? alphabet.compare : (a, b) => a - b;
  const rows = [...table.tBodies[0].rows].map((row) => [sortKey(row.cells[column], kind), row]);
  rows.sort(([a, first], [b, second]) => {
    const order = a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b);
    return order || first.place - second.place;
  });
  table.tBodies[0].replaceChildren(...rows.map(([, row]) => row));
  const rising = ["up", "text"].includes(kind) !== reversed;
  head.setAttribute("aria-sort", rising ? "ascending" : "descending");
}

function sortBy(head) {
  const section = head.closest("section");
  const before = state.sorts[section.id];
  const { label } = head.dataset;
  state.sorts[section.id] = { label, reversed: before?.label === label && !before.reversed };
  applySort(section);
}
