// The tabs, and the reasons for the boards.
const isView = (id) => Boolean(id) && byId(id)?.tagName === "SECTION";

function currentView() {
  return [state.view, byId("top").dataset.first, all("section")[0]?.id].find(isView);
}

function showView() {
  const view = currentView();
  for (const section of all("section")) section.classList.toggle("current", section.id === view);
  for (const tab of all("nav a")) {
    if (tab.id === `tab-${view}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  applySearch();
  fitStandings();
}

// A head can only stick to the window if its table does not scroll sideways.
function fitStandings() {
  const frame = byId("standings-scroll");
  frame?.classList.toggle("fits", frame.firstElementChild.offsetWidth <= frame.clientWidth);
}

function chooseView(view) {
  state.view = view;
  history.replaceState(null, "", `#${view}`);
  showView();
  scrollTo(0, Math.min(scrollY, byId("top").offsetHeight));
  // The latest round is the one that people look for.
  if (view === "bracket") byId("bracket-scroll-1").scrollLeft = byId("bracket-scroll-1").scrollWidth;
}

function showReason(board) {
  const open = state.asked.has(board.dataset.of);
  board.classList.toggle("asked", open);
  board.querySelector("button")?.setAttribute("aria-expanded", open);
}

function toggleReason(board) {
  if (!state.asked.delete(board.dataset.of)) state.asked.add(board.dataset.of);
  showReason(board);
}
