// Wire the page up. Listeners sit on parts that a refresh never replaces.
const CLICKS = {
  "nav a": (tab) => chooseView(tab.hash.slice(1)), // first, since #prizes is no entrant's card
  'a[href^="#p"]': (link) => openCard(link.hash.slice(2)),
  ".ask button": (button) => toggleReason(button.closest("tbody")),
  "th[data-sort]": sortBy,
  "[data-print]": (button) => printList(button.dataset.print),
  "[data-command]": (button) => commandProjector(button.dataset.command),
  "#project": () => openProjector(currentView()),
  "#card-close": closeCard,
};
const PROJECTOR_KEYS = {
  ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back",
  " ": "pause", "+": "larger", "=": "larger", "-": "smaller",
};

// Bring a fresh version of the page to the reader's state.
function dress() {
  data = JSON.parse(byId("data").textContent);
  all("section").forEach(prepareSorting);
  all("#boards tbody").filter((board) => state.asked.has(board.dataset.of)).forEach(showReason);
  showView();
  state.view ||= currentView();
  redrawCard();
  drawProjector();
}

function onClick(event) {
  if (event.target === byId("card")) return closeCard();
  if (!event.target.closest("#print-menu")) byId("print-menu")?.removeAttribute("open");
  for (const [selector, action] of Object.entries(CLICKS)) {
    const control = event.target.closest(selector);
    if (!control) continue;
    event.preventDefault();
    return action(control);
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const pressing = event.key === " " && event.target.matches("button");
  if (state.projector && PROJECTOR_KEYS[event.key] && !pressing) {
    event.preventDefault();
    commandProjector(PROJECTOR_KEYS[event.key]);
  } else if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "Enter" && event.target === byId("search") && matches()?.size === 1) {
    event.preventDefault();
    openCard([...matches()][0]);
  } else if (event.key === "Escape") {
    byId("print-menu")?.removeAttribute("open");
  }
}

function start() {
  keepFresh();
  if (!byId("views")) return;
  dress();
  followAddress();
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("popstate", followAddress);
  addEventListener("hashchange", returnFocus);
  addEventListener("scroll", keepHeadsInView, { passive: true });
  addEventListener("resize", () => (fitTables(), drawProjector()));
  byId("search").addEventListener("input", onSearch);
  byId("card").addEventListener("close", () => byId("card").open || closeCard());
  byId("projector").addEventListener("close", onProjectorClosed);
}

if (isProbe) {
  answerAsProbe();
} else {
  document.documentElement.classList.add("js");
  addEventListener("DOMContentLoaded", start);
}
