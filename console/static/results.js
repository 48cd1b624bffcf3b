// Saves each result as it is typed. One request is under way at a time, so the order holds.
"use strict";
(() => {
  const form = document.getElementById("results");
  if (!form) return;
  const POLL_MS = 1000;
  const keys = JSON.parse(form.dataset.keys);
  const byId = (id) => document.getElementById(id);
  const all = (selector, within = form) => [...within.querySelectorAll(selector)];
  const field = (line) => line.querySelector(".result");
  const lines = () => all(".line:not([hidden])");
  const bar = document.querySelector(".bar");

  const waiting = new Set(); // the ids of the lines that are still to be sent
  const edited = new Set(); // those with text that has not been entered yet
  const drawn = new Map(); // each part's markup, as the server last gave it
  let sending = [];
  let sent = 0;
  let justTyped = null; // the id of the line whose key has brought the focus to where it is
  let version = form.dataset.version;
  for (const part of all(".line, #next, #follows, #rounds, #printing", document)) drawn.set(part.id, part.outerHTML);

  function mark(line, state, failure = "") {
    drawn.delete(line.id);
    line.classList.toggle("failed", Boolean(failure));
    line.querySelector(".state").textContent = state;
    line.querySelector(".about").textContent = failure;
    countFailures();
  }

  function countFailures() {
    const boards = [...new Set(all(".failed").map((line) => line.parentNode.id.slice("tie-".length)))];
    byId("unsaved").textContent = boards.length ? `Not saved: board ${boards.join(", ")}.` : "";
  }

  function enter(line) {
    // Two players who change places are valid only together.
    const refused = all(".failed:has(select):not(:has(button))", line.parentNode);
    for (const each of [line, ...refused]) {
      edited.delete(each.id);
      waiting.add(each.id);
      mark(each, "Saving…");
    }
    send();
  }

  async function send() {
    if (sending.length || !waiting.size) return;
    sending = [...waiting];
    waiting.clear();
    sent += 1;
    const body = new URLSearchParams({ boards: form.elements.boards.value, "only-changed": "" });
    for (const id of sending) for (const part of all("input, select", byId(id))) body.set(part.name, part.value);
    let reached = true;
    try {
      const answer = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
      if (answer.ok) show(await answer.text(), sending);
      else fail((await answer.json()).error);
    } catch {
      reached = false;
      fail("pairwatch does not answer. This is tried again for as long as the page is open.");
      for (const id of sending) waiting.add(id);
    }
    sending = [];
    if (reached) send();
  }

  function fail(message) {
    for (const id of sending) mark(byId(id), "Not saved", message);
  }

  // Take over the server's page. `answered` has the lines that it is the answer to.
  function show(markup, answered) {
    const page = new DOMParser().parseFromString(markup, "text/html");
    const fresh = page.getElementById("results");
    const same = fresh?.elements.boards.value === form.elements.boards.value;
    byId("changed").hidden = same;
    for (const line of fresh ? all(".line", fresh) : []) if (same || answered.includes(line.id)) showLine(line, answered);
    for (const tie of same ? all(".tie", fresh) : []) showTie(tie);
    for (const id of fresh ? ["follows", "next", "rounds", "printing"] : []) replace(byId(id), page.getElementById(id));
    version = fresh?.dataset.version;
    countFailures();
    if (answered.length && document.activeElement === bar && !waiting.size) moveOn();
  }

  function showLine(fresh, answered) {
    const old = byId(fresh.id);
    const busy = waiting.has(fresh.id) || edited.has(fresh.id);
    if (!old) {
      drawn.set(fresh.id, fresh.outerHTML);
      byId(fresh.parentNode.id).lastElementChild.before(fresh.cloneNode(true));
    } else if (answered.includes(fresh.id) && busy) {
      // The next entry builds on this one, unless this one met a change from elsewhere.
      if (!fresh.querySelector("button")) old.querySelector(".seen").value = fresh.querySelector(".seen").value;
    } else if (answered.includes(fresh.id)) {
      replace(old, fresh);
    } else if (!busy && !old.classList.contains("failed")) {
      // A line in hand keeps what the arbiter saw, so that a key never replaces an unseen result.
      const seen = (line) => line.querySelector(".seen").value;
      if (!old.contains(document.activeElement) || seen(old) === seen(fresh)) replace(old, fresh);
    }
  }

  function showTie(fresh) {
    const tie = byId(fresh.id);
    tie.querySelector(".standing").textContent = fresh.querySelector(".standing").textContent;
    for (const line of all(".line:not(.failed)", tie)) {
      if (fresh.querySelector(`#${line.id}`) || waiting.has(line.id) || edited.has(line.id)) continue;
      if (line.contains(document.activeElement)) moveOn(line);
      line.remove();
    }
  }

  function replace(old, fresh) {
    if (drawn.get(old.id) === fresh.outerHTML) return;
    drawn.set(old.id, fresh.outerHTML);
    const focused = old.contains(document.activeElement) && document.activeElement;
    const copy = fresh.cloneNode(true);
    if (focused && copy.hidden) moveOn(old);
    old.replaceWith(copy);
    if (!focused || copy.hidden) return;
    // Focus leaves a button that has changed, so that Enter never publishes an unseen draft.
    const same = all("input, select", copy).find((part) => part.name === focused.name);
    (copy.matches(".line") ? (same ?? field(copy)) : bar).focus({ preventScroll: true });
  }

  // Go to the next game without a result. After the last, go to what is to be done next.
  function moveOn(from) {
    const listed = lines();
    const at = listed.indexOf(from);
    const others = [...listed.slice(at + 1), ...listed.slice(0, Math.max(at, 0))];
    const next = others.find((line) => !field(line).value || (!from && line.matches(".failed")));
    const settled = !from && !waiting.size;
    (next ? field(next) : (settled && bar.querySelector(".primary")) || bar).focus();
  }

  function put(line, result) {
    field(line).value = result;
    enter(line);
  }

  function step(line, by) {
    const listed = lines();
    const at = line ? listed.indexOf(line) : listed.length;
    field(listed[Math.min(Math.max(at + by, 0), listed.length - 1)]).focus();
  }

  const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.id === "jump") return;
    const line = target.matches(".result") && target.closest(".line");
    const back = key === "Backspace" && !(line && target.value) && byId(justTyped);
    justTyped = null;
    if (back) {
      field(back).focus();
      put(back, "");
    } else if (key === "/" && !(line && edited.has(line.id))) byId("jump").focus();
    else if (key in STEPS && (line || bar.contains(target))) step(line, STEPS[key]);
    else if (!line) return;
    else if (key === "Enter") {
      if (edited.has(line.id) || line.matches(".failed:not(:has(button))")) enter(line);
      moveOn(line);
    } else if (keys && (key === "Backspace" || key === "Delete")) {
      if (target.value && !event.repeat) put(line, "");
    } else if (keys && event.repeat && key in keys) {
      // A key that is held down must not fill the boards.
    } else return;
    event.preventDefault();
  });

  addEventListener("pointerdown", () => (justTyped = null));

  // The buttons are the keys for a mouse or a finger, and leave the focus on the board in hand.
  byId("pad")?.addEventListener("mousedown", (event) => event.preventDefault());
  byId("pad")?.addEventListener("click", ({ target }) => {
    const line = document.activeElement.closest(".line");
    if (!line || !target.value) return;
    put(line, target.value);
    moveOn(line);
  });

  // A phone's keyboard tells its characters only here.
  form.addEventListener("beforeinput", (event) => {
    if (!keys || !event.target.matches(".result")) return;
    event.preventDefault();
    const line = event.target.closest(".line");
    const result = keys[event.data?.toLowerCase()];
    if (event.inputType.startsWith("delete")) put(line, "");
    else if (result) {
      put(line, result);
      moveOn(line);
      justTyped = line.id;
    } else if (/^\p{L}$/u.test(event.data ?? "")) {
      byId("jump").focus();
      byId("jump").value = event.data;
    }
  });
  form.addEventListener("input", ({ target }) => {
    if (target.matches("select")) enter(target.closest(".line"));
    else if (target.matches(".result")) {
      edited.add(target.closest(".line").id);
      mark(target.closest(".line"), "Press Enter");
    } else if (target.id === "jump") find();
  });
  form.addEventListener("focusin", ({ target }) => target.matches(".result") && target.select());
  form.addEventListener("focusout", ({ target }) => {
    const line = target.closest(".line");
    if (line && edited.has(line.id) && document.hasFocus()) enter(line);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const line = event.submitter?.closest(".line");
    if (!line) return;
    const [[result, ...players]] = Object.values(JSON.parse(event.submitter.value));
    all("select", line).forEach((select, at) => (select.value = players[at]));
    field(line).focus();
    put(line, result);
  });

  const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const namesOf = (line) => all(".home, .away", line).map((side) => side.value ?? side.textContent);

  function find() {
    const typed = plain(byId("jump").value).trim();
    const fits = (line) => {
      if (/^\d+$/.test(typed)) return line.parentNode.id === `tie-${Number(typed)}`;
      const names = plain(`${line.parentNode.dataset.names} ${namesOf(line).join(" ")}`);
      return typed.split(/\s+/).every((word) => names.includes(word));
    };
    const found = typed ? lines().filter(fits) : [];
    const line = found.find((each) => !field(each).value && each.parentNode === found[0].parentNode) ?? found[0];
    const others = new Set(found.map((each) => each.parentNode)).size - 1;
    const named = line && namesOf(line).join(" - ") + (others ? `, and ${others} more` : "");
    byId("found").textContent = named ?? (typed && "No board fits.");
    return line;
  }

  byId("jump").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    const line = event.key === "Enter" && find();
    if (event.key === "Enter" && !line) return event.target.select();
    event.target.value = byId("found").textContent = "";
    if (line) field(line).focus();
    else moveOn();
  });

  addEventListener("beforeunload", (event) => {
    if (waiting.size || sending.length || edited.size || form.querySelector(".failed")) event.preventDefault();
  });

  async function refresh() {
    const before = sent;
    const isIdle = () => sent === before && !sending.length;
    if (waiting.size) return send();
    if (document.hidden || !isIdle()) return;
    if ((await (await fetch(document.body.dataset.versionUrl)).text()) === version) return;
    const answer = await fetch(form.action);
    const markup = await answer.text();
    if (answer.ok && isIdle()) show(markup, []);
  }

  async function poll() {
    await refresh().catch(() => {}); // the page's banner tells when pairwatch has stopped
    setTimeout(poll, POLL_MS);
  }
  setTimeout(poll, POLL_MS);

  for (const part of all(".without-script, .with-script", document)) part.hidden = part.matches(".without-script");
  if (lines().length) field(lines().find((line) => !field(line).value) ?? lines()[0]).focus();
})();
