// Keeps a live page current, and tells when pairwatch has stopped.
"use strict";
(() => {
  const POLL_MS = 400;
  const main = document.querySelector("main");
  let sending = false;
  let pressed = false;

  const isTyping = () =>
    main.querySelector("input:focus, select:focus, textarea:focus, [data-edited]");
  const isBusy = () => sending || pressed || isTyping();

  function replaceMain(fresh) {
    const focused = main.contains(document.activeElement) && document.activeElement;
    const opened = [...main.querySelectorAll("details[id][open]")].map((details) => details.id);
    main.replaceChildren(...fresh.childNodes);
    main.dataset.version = fresh.dataset.version;
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    if (!focused || focused === main) return;
    // Focus goes only to the very same control, so that Enter never publishes an unseen draft.
    const markup = (control) => (control.form ?? control).outerHTML;
    const controls = [...main.querySelectorAll("a, button, summary")];
    (controls.find((control) => markup(control) === markup(focused)) ?? main).focus({ preventScroll: true });
  }

  async function refresh() {
    const answer = await fetch(document.body.dataset.versionUrl);
    if (!answer.ok) throw new Error("another console has the port");
    const version = await answer.text();
    if (!main.dataset.version || version === main.dataset.version || isBusy()) return;
    const text = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("main");
    if (!fresh?.dataset.version) location.reload();
    else if (!isBusy()) replaceMain(fresh);
  }

  async function poll() {
    const reached = document.hidden || (await refresh().then(() => true, () => false));
    document.getElementById("offline").hidden = reached || sending;
    setTimeout(poll, POLL_MS);
  }
  setTimeout(poll, POLL_MS);

  addEventListener("input", (event) => event.target.form?.setAttribute("data-edited", ""));
  addEventListener("pointerdown", () => (pressed = true));
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => (pressed = false));
  addEventListener("pageshow", () => (sending = false));
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    if (sending) event.preventDefault(); // the second half of a double click
    sending = true;
  });
  // A key that is still held down must not press the button that the next page puts in focus.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
  });
  addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) print();
    if (event.target.closest("[data-back]")) history.back();
  });
})();
