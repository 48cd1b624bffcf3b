"""Whatever else lies in the folder does no harm, and a folder of nothing else says why."""

import random
from types import SimpleNamespace

import pytest

from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs import candidates, debounce
from pairwatch.daemon.watcher import Watcher
from support.day import Day
from support.events import field, output, played, trf
from support.running import pairwatch
from support.shared import copy_example

NOISE = random.Random(0).randbytes(400_000)
TABLES = {
    "people": "name,rating\nXavier,1500\nYolanda,1400\nZed,1300\nWanda,1200\nVic,1100\n",
    "short": "name,rating\nPizza Roma,4\nCurry House,5\n",
    "broken": "name,rating\nPizza Roma,great\nCurry House,poor\n",
}


@pytest.mark.parametrize("name", ["clip.mkv", "clip.xyz", "clip", "clip.txt", "Thumbs.db"])
@pytest.mark.parametrize("start", [NOISE, b"", b"PK\x03\x04" + NOISE], ids=["noise", "0", "zip"])
def test_a_video_is_neither_read_nor_an_event(day, monkeypatch, name, start):
    monkeypatch.setattr(candidates, "load_source", lambda *_: pytest.fail("it was read whole"))
    with (day.root / name).open("wb") as video:
        video.write(start)
        video.truncate(60_000_000)
    statuses = day.refresh()
    assert [path.name for path in (day.root / "out").iterdir()] == ["spring-open"]
    assert not any(file.source for status in statuses for file in status.unused)
    assert "What is wrong" not in day.status


def test_a_long_export_is_still_read_whatever_it_is_called(tmp_path):
    (tmp_path / "export.dat").write_bytes(trf(field(4000)))
    [group] = Folder(tmp_path, quiet=0).events()
    assert len(group.furthest.event.entrants) == 4000


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("example", ["club-swiss", "club-cup", "engine", "swiss-manager"])
def test_an_unrelated_table_is_named_and_changes_nothing(tmp_path, example, table, running):
    day = Day(copy_example(example, tmp_path / "club"))
    alone = pairwatch("pair", day.root, "--to", "json").json
    if running:
        day.refresh()
    [status] = day.save("other.csv", TABLES[table])
    assert (status.problems, [file.name for file in status.unused]) == ([], ["other.csv"])
    assert b"other.csv: Nobody in this table is in the event." in status.render()
    ran = pairwatch("pair", day.root, "--to", "json")
    assert (ran.json["boards"], "other.csv" in ran.messages) == (alone["boards"], True)


def test_an_unrelated_table_that_came_first_gives_way(tmp_path):
    day = Day(tmp_path / "club", "club")
    day.set("system: swiss")
    day.save("other.csv", TABLES["people"])
    copy_example("club-swiss", tmp_path / "real")
    for name in ("entries.csv", "results.csv"):
        day.save(name, (tmp_path / "real" / name).read_bytes(), refresh=False)
    day.refresh()
    assert (day.pairing["round"], "Xavier" in day.points) == (3, False)


def test_a_list_called_late_joins_the_event(tmp_path):
    day = Day(copy_example("club-cup", tmp_path / "club"), "club")
    day.save("Late entries.csv", "name,rating\nXavier,1500\n")
    assert "Xavier" in day.points


def test_an_export_of_other_people_leaves_a_running_event_alone(tmp_path):
    day = Day(copy_example("club-cup", tmp_path / "club"), "club")
    day.refresh()
    boards = day.boards
    day.export(played(field(8), 1))
    assert day.boards == boards


def test_a_folder_with_nothing_usable_says_why_for_each_file(tmp_path):
    day = Day(tmp_path)
    files = {"notes.txt": "Buy clocks.", "empty.csv": "", "open.pdf": "%PDF", "photo.jpg": "x"}
    for name, text in files.items():
        day.save(name, text, refresh=False)
    runs = [pairwatch("pair", tmp_path), pairwatch("watch", tmp_path, "--once")]
    assert [ran.code for ran in runs] == [3, 3]
    for text in (*(ran.messages for ran in runs), (tmp_path / "out/status.txt").read_text("utf-8")):
        assert [name for name in files if f"{name}: " in text] == list(files)[:3]
        assert "empty.csv: The file is empty." in text
    day.export(field(8))
    assert not (tmp_path / "out/status.txt").exists()


def test_a_subfolder_with_nothing_usable_is_not_forgotten(day):
    assert day.save("minor/list.txt", "Buy clocks.") == []
    assert "minor/list.txt: " in (day.root / "out/status.txt").read_text("utf-8")


def test_the_status_stays_short_and_names_tables_first(day):
    day.save("other.csv", TABLES["people"])
    for number in range(200):
        day.save(f"note {number}.txt", "Buy clocks.", refresh=False)
    day.refresh()
    assert day.status.count("note ") == 14
    assert "other.csv" in day.status and "And 186 more." in day.status


@pytest.mark.only_on("linux", reason="only Linux tells that a file is open")
@pytest.mark.parametrize("meanwhile", ["mode", "reader", "rename"])
def test_a_writer_that_pauses_halfway_is_waited_for(tmp_path, meanwhile, monkeypatch):
    """The system's reports are real. The clock is the test's, so that load cannot end a wait."""
    root = copy_example("club-swiss", tmp_path / "club")
    field_ = root / "minor" / "entries.csv"
    field_.parent.mkdir()
    rows = [f"Entrant {number},{2000 - number}\n" for number in range(16)]
    clock, folder = SimpleNamespace(now=0), Folder(root)
    monkeypatch.setattr(debounce, "time", SimpleNamespace(monotonic=lambda: clock.now))
    watcher = Watcher(folder, print)

    def a_second_passes():
        last = folder.root / f"mark {clock.now}"
        last.mkdir()  # reports come in order, so this one comes after the writer's
        while (change := watcher._changed.get(timeout=120))[0] != last:
            folder.debouncer.touch(*change)
        list(folder.refresh())
        clock.now += 1
        list(folder.refresh())

    with watcher._listening():
        with field_.open("w", buffering=1) as stream:
            stream.write("name,rating\n" + "".join(rows[:8]))
            if meanwhile == "mode":
                field_.chmod(0o600)
            elif meanwhile == "reader":
                field_.read_bytes()
                stream.write(rows.pop())
            else:
                field_.rename(field_.with_name("list.csv"))
            a_second_passes()
            assert (root / "out/club").exists() and not (root / "out/minor").exists()
            stream.write("".join(rows[8:]))
        a_second_passes()
    pairing = output(root, "pairings.json", "minor")
    assert (len(pairing["boards"]), pairing["draft"]) == (8, 1)


def test_an_unrelated_table_is_no_event_while_the_export_is_broken(day):
    day.save("other.csv", TABLES["people"])
    day.save("open.trf", "")
    assert [path.name for path in (day.root / "out").iterdir()] == ["spring-open"]


@pytest.mark.parametrize("result", ["1-0", "7-x"])
def test_a_famous_game_does_not_displace_the_entry_list(tmp_path, result):
    day = Day(copy_example("club-cup", tmp_path / "club"), "club")
    (day.root / "entries.csv").rename(day.root / "list.csv")
    day.refresh()
    boards = day.boards
    tags = {"Event": "Paris", "White": "Morphy", "Black": "Brunswick", "Result": result}
    day.save("opera.pgn", "".join(f'[{tag} "{text}"]\n' for tag, text in tags.items()) + "\n1. e4")
    assert (day.boards, "What is wrong" in day.status) == (boards, False)


@pytest.mark.parametrize(
    "command, name",
    [("convert", "report.trf"), ("standings", "table.html"), ("convert", "sent/all.xlsx")],
)
def test_a_report_written_into_the_folder_is_not_read_back(club, command, name):
    day = Day(club, "club")
    day.refresh()
    points = day.points
    assert [day.run(command, "-o", club / name).code for _ in range(2)] == [0, 0]
    results = (club / "results.csv").read_text("utf-8")
    day.save("results.csv", results.replace("Bittern,Hobby,1-0", "Bittern,Hobby,0-1"))
    assert day.points["Hobby"] == points["Hobby"] + 1
    assert [path.suffix for path in club.glob("out/*/pairings-*")] == [".csv"]


def test_a_report_is_read_once_it_is_renamed(club):
    day = Day(club, "club")
    day.refresh()
    day.run("convert", "-o", club / "report.trf")
    assert "To have it read, rename it." in day.status
    (club / "report.trf").rename(club / "club.trf")
    day.refresh()
    assert [path.suffix for path in day.imports] == [".trf"]
