import pytest

from support.day import Day
from support.events import field, paired, played, trf
from support.pages import Read
from support.running import pairwatch


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "open.trf"
    path.write_bytes(trf(played(field(8, rounds=4), 3)))
    return path


def reported(file, *options):
    ran = pairwatch("report", file, *options)
    page = file.parent / "out" / "spring-open-report.html"
    assert ran.code == 0 and str(page.resolve()) in ran.messages
    assert str(file.parent).encode() not in page.read_bytes()
    return Read(page.read_bytes())


def test_between_rounds_the_next_is_provisional(file):
    page = reported(file)
    assert page.state == "Provisional"
    names = [board["home_name"] for board in pairwatch("pair", file, "--to", "json").json["boards"]]
    assert [row[1] for row in page.rows("boards")] == names


def test_a_round_in_play_and_a_finished_event(file):
    file.write_bytes(trf(paired(played(field(8, rounds=4), 3))))
    assert reported(file).state == "In play"
    file.write_bytes(trf(played(field(8, rounds=4), 4)))
    page = reported(file)
    assert page.state == "Finished" and page.tree.xpath("//@data-first") == ["standings"]


def test_an_earlier_round(file):
    page = reported(file, "--after-round", 2)
    assert page.texts("//section[@id='standings']/h2") == ["Standings after round 2"]


def test_a_round_that_the_daemon_has_locked_is_shown_as_locked(file):
    day = Day(file.parent)
    day.refresh()
    day.run("publish")
    assert reported(file).state == "Confirmed"


def test_an_input_is_never_the_output(file):
    before = file.read_bytes()
    assert pairwatch("report", file, "-o", "open.trf").code == 3
    assert file.read_bytes() == before


def test_a_page_saved_in_a_watched_folder_is_not_taken_for_an_export(file):
    assert pairwatch("report", file, "-o", "wall.html").code == 0
    day = Day(file.parent)
    [status] = day.refresh()
    assert not status.problems and [found.name for found in status.read] == ["open.trf"]
