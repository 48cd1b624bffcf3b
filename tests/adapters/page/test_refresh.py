"""An open page follows the daemon's file, from disk and from a web server."""

from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from support.day import Day, renumbered
from support.events import field, played
from support.running import eventually

PLACE = """() => ({
  view: document.querySelector("section.current").id,
  scroll: Math.round(document.querySelector("main").getBoundingClientRect().top),
  search: document.getElementById("search").value,
  rows: document.querySelectorAll(".current tbody tr:not(.unmatched)").length,
  sort: document.querySelector("[aria-sort]")?.dataset.label,
  card: document.querySelector("#card[open] h2")?.textContent,
  opened: [...document.querySelectorAll("details[open]")].map((one) => one.id),
  focus: document.activeElement.id || document.activeElement.textContent,
})"""


@pytest.fixture
def day(tmp_path):
    day = Day(tmp_path)
    day.page = tmp_path / "out" / day.event / "index.html"
    drop(day, played(field(40), 3))
    return day


@pytest.fixture
def host(day):
    """Name it before `visit`, so that no tab is still asking when it stops."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Cache-Control", "max-age=600")  # as static hosts do
            self.end_headers()
            self.wfile.write(day.page.read_bytes())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def drop(day, event):
    day.export(event)
    day.folder.draw_pages()


def look_again(tab, until):
    """A page checks at once when its tab is shown again, which spares the tests its timer."""
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: tab.evaluate(until))


def has(text):
    return f"document.querySelector('main').textContent.includes('{text}')"


@pytest.mark.parametrize("served", [False, True])
def test_a_dropped_file_changes_the_page_and_not_the_readers_place(day, host, visit, served):
    day.set("tiebreaks: BH")
    day.folder.draw_pages()
    tab = visit(host if served else day.page.as_uri())
    tab.click("#tab-standings")
    tab.click("th[data-label='Rating'] button")
    tab.fill("#search", "player 1")
    tab.evaluate("scrollTo(0, 260)")
    tab.locator("#p14 a").dispatch_event("click")
    tab.click("#sum-open-BH")
    before = tab.evaluate(PLACE)
    assert before["scroll"] < 0 and 0 < before["rows"] < 40 and before["opened"] == ["sum-BH"]
    drop(day, renumbered(played(field(40), 4)))
    look_again(tab, has("after round 4"))
    assert tab.evaluate(PLACE) == before
    assert tab.locator("#card > div > table tbody tr").count() == 4


def test_it_checks_unprompted_and_a_new_notice_moves_nothing(visit, day):
    tab = visit(day.page.as_uri())
    tab.locator(".ask button").nth(15).click()
    tab.keyboard.press("Tab")
    before = tab.evaluate(PLACE)
    day.set("sistem: swiss")
    day.folder.draw_pages()
    tab.wait_for_selector(".urgent")
    assert tab.evaluate(PLACE) == before and before["focus"].startswith("Player")
    assert tab.locator(".reason >> visible=true").count() == 1


def test_the_projector_stays_up_and_drops_the_warning_once_the_round_is_locked(visit, day):
    tab = visit(day.page.as_uri(), "#projector-names", frozen=True)
    tab.keyboard.press("Space")
    tab.keyboard.press("ArrowRight")
    assert tab.is_visible("#projector .provisional")
    day.run("publish")
    day.folder.draw_pages()
    look_again(tab, "!document.querySelector('.provisional')")
    assert "Page 2 of 2" in tab.inner_text("#projector .title")
    assert tab.title() == "Spring Open"


def test_half_an_upload_is_not_taken_in_and_the_reader_is_told(day, host, visit):
    tab = visit(host)
    drop(day, played(field(40), 4))
    whole = day.page.read_bytes()
    day.page.write_bytes(whole[:-2000])
    eventually(lambda: look_again(tab, "true") or tab.is_visible("#stale"))
    assert tab.evaluate(has("after round 3"))
    day.page.write_bytes(whole)
    eventually(lambda: look_again(tab, "true") or tab.is_hidden("#stale"))
    assert tab.evaluate(has("after round 4"))


def test_the_index_gains_an_event(visit, day):
    tab = visit((day.root / "out" / "index.html").as_uri())
    day.export(replace(played(field(6, seed=1), 2), name="Blitz"), "blitz.trf")
    day.folder.draw_pages()
    look_again(tab, has("Blitz"))
    assert tab.locator("a").all_inner_texts() == ["Blitz", "Spring Open"]
