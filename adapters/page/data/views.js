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
  fitTables();
}

// A head can only stick to the window if its table does not scroll sideways.
// A wider table scrolls both ways in a frame of its own, and the head sticks to that.
function fitTables() {
  const frames = all(".current .scroll:has(> table)");
  const fitting = frames.map((frame) => frame.firstElementChild.offsetWidth <= frame.clientWidth);
  frames.forEach((frame, at) => frame.classList.toggle("fits", fitting[at]));
  keepHeadsInView();
}

// The top of such a frame may itself slide under the tabs.
function keepHeadsInView() {
  const edge = document.querySelector(".bar").getBoundingClientRect().bottom;
  for (const frame of all(".current .scroll:not(.fits):has(> table)")) {
    const covered = Math.max(edge - frame.getBoundingClientRect().top, 0);
    frame.firstElementChild.tHead.style.setProperty("--covered", `${covered}px`);
  }
}

function chooseView(view) {
  state.view = view;
  updateAddress();
  showView();
  byId("tabs").scrollLeft = byId(`tab-${view}`).offsetLeft - byId("tabs").clientWidth / 2;
  scrollTo(0, Math.min(scrollY, byId("top").offsetHeight));
  // The latest round is the one that people look for.
  if (view === "bracket") byId("bracket-scroll-1").scrollLeft = byId("bracket-scroll-1").scrollWidth;
  revealMatch();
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
