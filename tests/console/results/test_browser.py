"""Events with no host, run in real browsers."""

import shutil
import socket

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=120_000)

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Zoë"]
SWISS = "sport: chess\nsystem: swiss\nrounds: 3\n"
CUP = "sport: football\nsystem: knockout\n"
RESULTS = "events/club/results"


def files(count, settings):
    rows = (f"{name},{2000 - 50 * at}\n" for at, name in enumerate(NAMES[:count]))
    return {"entries.csv": "name,rating\n" + "".join(rows), "pairwatch.yaml": settings}


def scores(console):
    games = console.session.event("club").job.event.games
    return [(game.home_points, game.away_points) for game in games if not game.is_open]


def leader(console):
    return console.session.event("club").standings.rows[0].name


def publish_by_keyboard(page, number):
    expect(page.get_by_role("button", name=f"Publish round {number}")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=f"Results of round {number}")).to_be_visible()
    expect(page.locator(".result").first).to_be_focused()


def test_a_chess_swiss_by_keyboard_alone(console, open_folder, page):
    open_folder(files(9, SWISS))
    page.goto("events/club/")
    for number, keys in enumerate(["10=+", "5-11", "0011"], 1):
        publish_by_keyboard(page, number)
        page.keyboard.type(keys)
    expect(page.get_by_role("link", name="See the standings")).to_be_focused()
    home = [1, 0, 0.5, 1, 0.5, 0, 1, 1, 0, 0, 1, 1]
    assert scores(console) == [(points, 1 - points) for points in home]
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr").first).to_contain_text(leader(console))


def test_a_knockout_with_a_shoot_out(console, open_folder, page):
    open_folder(files(4, CUP))
    page.goto("events/club/")
    publish_by_keyboard(page, 1)
    through = [page.locator(".home").first.inner_text(), page.locator(".away").last.inner_text()]
    page.keyboard.type("3-1\n2-2\n")
    expect(page.locator("#tie-2")).to_contain_text("is level and waits for its decider")
    page.locator("#tie-2 .result").first.fill("2-2 pens?")
    page.keyboard.press("Enter")
    expect(page.locator("#unsaved")).to_have_text("Not saved: board 2.")
    page.locator("#tie-2 .result").first.fill("2-2 (3-4 pens)")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Publish round 2").click()
    expect(page.get_by_role("heading", name="Results of round 2")).to_be_visible()
    expect(page.locator(".result")).to_be_focused()  # so the page's script has run
    assert sorted(page.locator(".home, .away").all_inner_texts()) == sorted(through)
    champion = page.locator(".away").inner_text()
    page.locator(".result").fill("0-2")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="See the standings").click()
    expect(page.locator("tbody tr").first).to_contain_text(champion)


def test_arrows_jumps_and_backspace(console, open_folder, page):
    open_folder(files(8, SWISS))
    page.goto(RESULTS)
    page.keyboard.type("1/3\n0")
    for key in ["ArrowUp", "Backspace", "ArrowUp", "ArrowUp", "5"]:
        page.keyboard.press(key)
    page.keyboard.type("hal\n+1")
    page.keyboard.press("Backspace")
    expect(page.locator(".state")).to_have_text(["Saved", "", "", "Saved"])
    page.reload()
    values = page.locator(".result").evaluate_all("fields => fields.map(field => field.value)")
    assert values == ["½-½", "", "", "+/-"]


def test_a_result_that_did_not_arrive_is_marked_and_sent_again(console, open_folder, page):
    open_folder(files(8, SWISS))
    page.goto(RESULTS)
    page.route("**/results?*", lambda route: route.abort())
    page.keyboard.type("10")
    expect(page.locator("#unsaved")).to_have_text("Not saved: board 1, 2.")
    assert scores(console) == []
    page.unroute("**/results?*")
    expect(page.locator(".state")).to_have_text(["Saved", "Saved", "", ""])
    assert scores(console) == [(1, 0), (0, 1)]


def test_a_second_tab_shows_both_values_and_asks(console, open_folder, page):
    open_folder(files(8, SWISS))
    other = page.context.new_page()
    page.goto(RESULTS)
    other.goto(RESULTS)
    other.keyboard.type("11")
    expect(page.locator(".result").nth(1)).to_have_value("1-0")
    page.keyboard.type("0")
    expect(page.locator("#tie-1")).to_contain_text("changed elsewhere to 1-0. You entered 0-1")
    assert scores(console) == [(1, 0), (1, 0)]
    page.get_by_role("button", name="Use 0-1").click()
    expect(page.locator("#tie-1 .state")).to_have_text("Saved")
    assert scores(console) == [(0, 1), (1, 0)]


def test_without_script(console, open_folder, browser):
    open_folder(files(4, SWISS))
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(console.address + RESULTS)
        page.locator(".result").first.fill("=")
        page.locator(".result").last.fill("0")
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Publish round 2")).to_be_visible()
    assert scores(console) == [(0.5, 0.5), (0, 1)]


@pytest.fixture
def firefox(tmp_path_factory):
    """The stock Firefox, driven through Mozilla's own client, with no way out of this computer."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not on PATH")
    marionette = pytest.importorskip("marionette_driver.marionette")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = marionette.Marionette(
        bin=program,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},
    )
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()


def test_a_chess_swiss_by_keyboard_in_firefox(console, open_folder, firefox):
    from marionette_driver import Wait, errors, keys

    def wait_for(script, text):
        # A script that is cut off by the next page's arrival returns nothing.
        Wait(firefox, 120, ignored_exceptions=errors.JavascriptException).until(
            lambda _: text in (firefox.execute_script(script) or ""), message=text
        )

    def press(when_on, typed):
        focused = "const on = document.activeElement; return on.ariaLabel ?? on.textContent"
        wait_for(f"if (document.activeElement === document.body) return ''; {focused}", when_on)
        firefox.actions.sequence("key", "keyboard").send_keys(typed).perform()

    open_folder(files(7, SWISS))
    firefox.navigate(console.address + "events/club/")
    for number, typed in enumerate(["10=", "5-1", "0+1"], 1):
        press(f"Publish round {number}", keys.Keys.ENTER)
        press("Board 1,", typed)
    press("See the standings", keys.Keys.ENTER)
    home = [1, 0, 0.5, 0.5, 0, 1, 0, 1, 1]
    assert scores(console) == [(points, 1 - points) for points in home]
    wait_for("return location.pathname", "standings")
    wait_for("return document.querySelector('tbody tr').textContent", leader(console))


def test_results_by_mouse_alone(console, open_folder, page):
    open_folder(files(8, SWISS))
    page.goto(RESULTS)
    for result in ("1-0", "½-½", "0-1", "+/-"):
        page.get_by_role("button", name=result).click()
    page.locator(".result").nth(1).click()
    page.get_by_role("button", name="0-1").click()
    expect(page.locator(".state")).to_have_text(["Saved"] * 4)
    assert scores(console) == [(1, 0), (0, 1), (0, 1), (1, 0)]
