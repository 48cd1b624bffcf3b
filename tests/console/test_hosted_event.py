"""A whole event in Chromium. The test plays the host, which exports and imports TRF files."""

from pathlib import Path

from support.events import field, trf, with_results
from support.hosts import read


def test_a_round_costs_only_the_export_and_the_import(console, open_folder, page):
    event = field(8, rounds=3)
    root = open_folder({"open.trf": trf(event)})
    page.goto(console.address)
    for number in (1, 2, 3):
        page.get_by_text(f"Round {number} is paired, as a draft.").wait_for()
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Download round {number}").press("Enter")
        assert f"round-{number}-" in download.value.suggested_filename
        event = read(Path(download.value.path()).read_bytes(), "import.trf").event
        assert sum(game.is_open for game in event.games) == 4
        (root / "open.trf").write_bytes(trf(event))
        page.get_by_text(f"Round {number} is in play, with 4 results to come.").wait_for()
        event = with_results(event, seed=number)
        (root / "open.trf").write_bytes(trf(event))
    page.get_by_role("link", name="See the standings").press("Enter")
    page.get_by_role("heading", name="Standings after round 3").wait_for()
    leader = page.locator("tbody th").first.inner_text()
    points = {entrant.name: event.points[entrant.id] for entrant in event.entrants}
    assert points[leader] == max(points.values())


def test_a_new_draft_keeps_open_reasons_and_takes_the_focus_off_publish(console, open_folder, page):
    names = "name,rating\nAnn,2000\nBen,1900\nCy,1800\nDee,1700\n"
    root = open_folder({"players.csv": names, "pairwatch.yaml": "system: swiss\n"})
    page.goto("events/club/")
    assert page.locator(":focus").inner_text() == "Publish round 1"
    page.locator("#why-1").evaluate("details => details.open = true")
    (root / "players.csv").write_text(names + "Eve,1600\nFay,1500\n")
    page.get_by_text("provisional, draft 2").wait_for()
    assert page.locator("#why-1[open]").count() == 1
    assert page.locator("button:focus").count() == 0
