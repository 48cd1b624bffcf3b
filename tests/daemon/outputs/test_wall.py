from dataclasses import replace

from pairwatch.core.errors import InputError
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.outputs.wall import event_page, index_page
from support.day import Day, imported
from support.events import field, played
from support.pages import Read


def page(day):
    day.folder.draw_pages()
    return Read((day.root / "out" / day.event / "index.html").read_bytes())


def test_the_page_follows_a_round_from_draft_to_play(tmp_path):
    day, event = Day(tmp_path), played(field(8), 2)
    day.export(event)
    draft = page(day)
    assert draft.state == "Provisional, draft 1"
    assert draft.texts("//title") == ["PROVISIONAL · Spring Open"]
    assert [(row[1], row[5]) for row in draft.rows("boards")] == day.boards
    day.run("publish")
    assert page(day).state == "Confirmed" and not page(day).texts("//p[@class='provisional']")
    day.export(imported(event, day.pairing))
    assert page(day).state == "In play"
    assert page(day).rows("boards") == draft.rows("boards")


def test_a_ladder_says_that_its_points_mean_little(tmp_path):
    day = Day(tmp_path)
    day.set("system: ladder")
    day.export(played(field(8), 3))
    assert "points say little" in page(day).texts("//section[@id='standings']")[0]


def test_a_problem_heads_the_last_good_page(tmp_path):
    day = Day(tmp_path)
    day.export(played(field(8), 2))
    day.set("sistem: swiss")
    assert "sistem" in page(day).texts("//header/*[1][@role='alert']")[0]
    assert len(page(day).rows("standings")) == 8


def test_no_message_brings_a_path_or_a_birth_date():
    path = "C:\\Users\\Jo Bloggs\\Open\\entries.csv"
    problem = InputError('"14.03.2011" is not a rating.', "Correct it.", path, 7)
    status = EventStatus(
        "Open",
        "open",
        headline=str(problem),
        alarms=[str(problem)],
        problems=[problem],
        notes=[str(problem)],
    )
    for data in event_page(status), index_page([status]):
        assert b"Bloggs" not in data and b"14.03" not in data
        alert = Read(data).texts("//*[@role='alert']")[0]
        assert 'entries.csv, line 7: "…" is not a rating. Correct it.' in alert


def test_a_flood_of_messages_is_cut_short():
    status = EventStatus(
        "Open", "open", awaited=[f"Board {at} has no result." for at in range(500)]
    )
    assert Read(event_page(status)).texts("//li")[-2:] == [
        "Board 39 has no result.",
        "And 460 more.",
    ]


def test_the_index_links_each_event_whatever_their_order(tmp_path):
    day = Day(tmp_path)
    statuses = day.export(played(field(8), 2))
    statuses += day.export(replace(played(field(6, seed=1), 2), name="Blitz <é>"), "blitz.trf")
    data = index_page(statuses)
    assert data == index_page(statuses[::-1])
    index = Read(data)
    assert index.tree.xpath("//a/@href") == ["blitz-%C3%A9/index.html", "spring-open/index.html"]
    assert index.texts("//li")[0] == "Blitz <é> Round 3 Provisional, draft 1 6 entrants"
