// Look for a newer version of this same file, and take it in without reloading.
const FROM_DISK = location.protocol === "file:";
const CHECK_SECONDS = FROM_DISK ? 3 : 15;
const PATIENCE_SECONDS = 60;
const PROBE = "pairwatch-probe ";
const versionOf = (page) => page.documentElement.dataset.version;
let [checking, lastChecked, misses] = [false, new Date(), 0];

// A page on disk may not fetch, but it may frame itself. The framed copy says what it holds.
const isProbe = FROM_DISK && parent !== window && window.name.startsWith(PROBE);

function answerAsProbe() {
  if (window.name === PROBE + versionOf(document)) {
    parent.postMessage("", "*");
    return window.stop();
  }
  addEventListener("DOMContentLoaded", () => parent.postMessage(document.documentElement.outerHTML, "*"));
}

// Each of these two gives the newer page's text, or nothing if there is none.
function newerOnDisk() {
  const source = `${location.href.split(/[?#]/)[0]}?${Date.now()}`;
  const frame = make("iframe", { name: PROBE + versionOf(document), src: source, hidden: "" });
  const done = new AbortController();
  return new Promise((resolve, reject) => {
    const hear = (message) => message.source === frame.contentWindow && resolve(message.data);
    addEventListener("message", hear, { signal: done.signal });
    frame.onload = () => setTimeout(reject, CHECK_SECONDS * 1000);
    setTimeout(reject, PATIENCE_SECONDS * 1000);
    document.body.append(frame);
  }).finally(() => {
    done.abort();
    frame.remove();
  });
}

async function newerOnHost() {
  const signal = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  const response = await fetch(location.href, { cache: "no-cache", signal });
  if (!response.ok) throw new Error(response.statusText);
  const text = await response.text();
  return text.slice(0, 200).includes(`data-version="${versionOf(document)}"`) ? "" : text;
}

async function check() {
  if (checking || document.hidden) return;
  checking = true;
  try {
    const text = await (FROM_DISK ? newerOnDisk() : newerOnHost());
    if (text) takeIn(new DOMParser().parseFromString(text, "text/html"));
    [lastChecked, misses] = [new Date(), 0];
  } catch {
    misses += 1;
  }
  checking = false;
  showStaleness();
}

function showStaleness() {
  const time = lastChecked.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  byId("stale").hidden = misses < 2;
  byId("stale").textContent = `This page may be out of date: it was last checked at ${time}.`;
  if (byId("projector")) byId("projector").dataset.stale = misses < 2 ? "" : textOf(byId("stale"));
}

function takeIn(newer) {
  // The last element is missing from a half-uploaded file and from a network's sign-in page.
  if (!newer.getElementById("stale") || !versionOf(newer)) throw new Error("not a whole page");
  const live = all("[data-live]").map((part) => [part, newer.getElementById(part.id)]);
  const sameCode = newer.documentElement.dataset.code === document.documentElement.dataset.code;
  if (!sameCode || live.some(([, part]) => !part)) return location.reload();
  const returnToPlace = rememberPlace();
  for (const [part, replacement] of live) part.replaceWith(replacement);
  document.title = newer.title;
  document.documentElement.dataset.version = versionOf(newer);
  if (byId("views")) dress();
  returnToPlace();
}

function rememberPlace() {
  const headHeight = () => byId("top")?.offsetHeight ?? 0;
  const [top, head] = [scrollY, headHeight()];
  const opened = all("details[open][id]").map((one) => one.id);
  const scrolled = all(".scroll, nav, #card").map((one) => [one.id, one.scrollLeft, one.scrollTop]);
  const focused = selectorOf(document.activeElement);
  return () => {
    for (const id of opened) byId(id)?.setAttribute("open", "");
    for (const [id, left, down] of scrolled) byId(id)?.scrollTo(left, down);
    if (focused) document.querySelector(focused)?.focus({ preventScroll: true });
    // A notice that comes or goes above must not move the rows being read.
    scrollTo(scrollX, top > head ? top + headHeight() - head : top);
  };
}

// A selector that finds the same control in the next version of the page.
function selectorOf(element) {
  if (!element || element === document.body) return "";
  if (element.id) return `#${CSS.escape(element.id)}`;
  const having = (one, name) => (one?.hasAttribute(name) ? `[${name}="${one.getAttribute(name)}"]` : "");
  const row = having(element.closest("[data-of]"), "data-of");
  const own = element.tagName + having(element, "href") + having(element, "data-print");
  return `${selectorOf(element.closest("[id]:not(tr)"))} ${row} ${own}`;
}

function keepFresh() {
  if (!FROM_DISK && !location.protocol.startsWith("http")) return;
  setInterval(check, CHECK_SECONDS * 1000);
  document.addEventListener("visibilitychange", check);
}
