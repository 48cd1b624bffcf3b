from dataclasses import replace

from pairwatch.core.errors import InputError
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.outputs.wall import event_page, index_page
from support.day import Day, imported
from support.events import field, played, trf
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
    assert "The arbiter must act" in page(day).texts("//header/*[1][@role='alert']")[0]
    assert len(page(day).rows("standings")) == 8


def test_no_message_reaches_a_page():
    problem = InputError('"SECRET" is not a rating.', "Correct it.", "SECRET.csv", 7)
    lines = [str(problem)]
    status = EventStatus(
        "Open",
        "open",
        headline=lines[0],
        alarms=lines,
        problems=[problem],
        notes=lines,
        steps=lines,
        awaited=lines,
        changes={"SECRET": lines},
    )
    for data in event_page(status), index_page([status]):
        assert b"SECRET" not in data
        assert "The arbiter must act" in Read(data).texts("//*[@role='alert']")[0]


def test_no_file_name_or_cell_reaches_a_page(tmp_path):
    day = Day(tmp_path)
    day.export(played(field(8), 2), "secret-a.trf")
    day.save("secret-b.csv", "name,rating\nSecret One,1500\nSecret Two,secret\n")
    day.save("secret-c.trf", trf(played(field(12, "Minor", seed=1), 2))[:900])
    day.save("secret-a.trf", "secret")
    day.restart()
    day.refresh()
    day.folder.draw_pages()
    pages = [path.read_text("utf-8").lower() for path in tmp_path.glob("out/**/*.html")]
    assert ["secret" in text for text in pages] == [False, False]


def test_the_index_links_each_event_whatever_their_order(tmp_path):
    day = Day(tmp_path)
    statuses = day.export(played(field(8), 2))
    statuses += day.export(replace(played(field(6, seed=1), 2), name="Blitz <é>"), "blitz.trf")
    data = index_page(statuses)
    assert data == index_page(statuses[::-1])
    index = Read(data)
    assert index.tree.xpath("//a/@href") == ["blitz-%C3%A9/index.html", "spring-open/index.html"]
    assert index.texts("//li")[0] == "Blitz <é> Round 3 Provisional, draft 1 6 entrants"
