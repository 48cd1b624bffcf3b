"""Windows' own rules for files, met for real: open files, read-only files and reserved names."""

import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.day import Day
from support.events import field, output, played, trf
from support.running import daemon, eventually, pairwatch
from support.shared import copy_example

pytestmark = pytest.mark.only_on("win32")

# Share modes. Excel lets others read, and some tournament programs let them do nothing.
READING, NOTHING = 1, 0
HOLDER = """
import sys
from _winapi import GENERIC_READ, OPEN_EXISTING, CreateFile
CreateFile(sys.argv[1], GENERIC_READ, int(sys.argv[2]), 0, OPEN_EXISTING, 0, 0)
print("held", flush=True)
sys.stdin.read()
"""


@contextmanager
def held_open(path, sharing):
    command = [sys.executable, "-c", HOLDER, str(path), str(sharing)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        yield


@contextmanager
def read_only(*paths):
    for path in paths:
        path.chmod(stat.S_IREAD)
    try:
        yield
    finally:
        for path in filter(Path.exists, paths):
            path.chmod(stat.S_IWRITE)


@pytest.fixture
def day(tmp_path):
    day = Day(tmp_path)
    day.export(played(field(12), 2))
    return day


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_example("club-swiss", tmp_path / "club"))
    return Path.cwd()


@pytest.mark.parametrize("sharing", [READING, NOTHING])
def test_the_daemon_names_an_open_output_and_catches_up_once_it_is_closed(day, sharing):
    (old,) = day.imports
    with daemon(day.root) as process:
        with held_open(old, sharing):
            (day.root / "open.trf").write_bytes(trf(played(field(12), 3)))
            eventually(lambda: "close it there" in day.status and old.name in day.status)
        eventually(lambda: not old.exists() and "close it there" not in day.status)
        assert ["round-4" in path.name for path in day.imports] == [True]
        assert process.poll() is None


def test_an_open_status_does_not_hold_up_the_round(day):
    with daemon(day.root):
        with held_open(day.root / "out" / day.event / "status.txt", READING):
            (day.root / "open.trf").write_bytes(trf(played(field(12), 3)))
            eventually(lambda: output(day.root, "pairings.json")["round"] == 4)
        eventually(lambda: "round-4" in day.status)


def test_an_export_that_its_program_still_holds_is_read_once_it_lets_go(tmp_path):
    export = tmp_path / "open.trf"
    export.write_bytes(trf(played(field(12), 2)))
    with daemon(tmp_path):
        with held_open(export, NOTHING):
            eventually(lambda: any("open.trf" in text for text in statuses(tmp_path)))
        eventually(lambda: output(tmp_path, "pairings.json")["round"] == 3)


def statuses(root):
    return [path.read_text("utf-8") for path in root.glob("out/**/status.txt")]


@pytest.mark.parametrize(
    ("hindrance", "remedy"),
    [
        (lambda path: held_open(path, READING), "close it there"),
        (lambda path: held_open(path, NOTHING), "close it there"),
        (read_only, "read-only"),
    ],
    ids=["open in Excel", "open exclusively", "read-only"],
)
def test_a_command_leaves_a_hindered_output_whole_and_says_what_to_do(club, hindrance, remedy):
    target = club.parent / "table.csv"
    assert pairwatch("standings", ".", "-o", target).code == 0
    before = target.read_bytes()
    with hindrance(target):
        ran = pairwatch("standings", ".", "--method", "llsm", "-o", target)
    assert (ran.code, target.read_bytes()) == (5, before)
    assert remedy in ran.messages and "table.csv" in ran.messages
    assert sorted(club.parent.iterdir()) == [club, target]


def test_read_only_inputs_are_read(club):
    with read_only(*club.iterdir()):
        assert pairwatch("watch", ".", "--once").code == 0
    assert list(club.glob("out/*/pairings-round-*"))


@pytest.mark.parametrize("pattern", ["out/*/pairings-round-*", ".pairwatch/**/*.jsonl"])
def test_the_daemon_names_a_read_only_file_of_its_own_and_catches_up(day, pattern):
    (path,) = day.root.glob(pattern)
    with daemon(day.root):
        with read_only(path):
            (day.root / "open.trf").write_bytes(trf(played(field(12), 3)))
            eventually(lambda: "read-only" in day.status and path.name in day.status)
        eventually(lambda: "read-only" not in day.status and "round-4" in day.status)
        assert ["round-4" in path.name for path in day.imports] == [True]


NAMES = [
    "CON",
    "nul",
    "Aux.",
    "COM1",
    "LPT¹",
    "nul.txt",
    "Open...",
    "...",
    'A: <b>|"c"?*',
    "CONIN$",
]
NAMES += ["Championnat " * 40, "Первенство" * 50, "𠮷" * 200]


@pytest.mark.parametrize("name", NAMES, ids=range(len(NAMES)))
def test_any_event_name_gets_a_folder_that_windows_can_open(tmp_path, name):
    (tmp_path / "open.trf").write_bytes(trf(played(field(8, name), 1)))
    for _ in range(2):  # the second run must find the folder again
        assert pairwatch("watch", tmp_path, "--once").code == 0
    (pairing,) = tmp_path.glob("out/*/pairings.json")
    assert output(tmp_path, pairing.name, pairing.parent.name)["round"] == 2
    for path in tmp_path.rglob("*"):
        relative = str(path.relative_to(tmp_path))
        assert not path.is_reserved() and not relative.endswith((".", " "))
        # Windows allows 259 units in a path. Half of them are the arbiter's.
        assert len(relative.encode("utf-16-le")) // 2 <= 130, relative


@pytest.mark.parametrize(
    "name", ["results.csv.", "RESULTS.CSV ", "pairwatch.yaml.", "Pairwatch.yaml "]
)
def test_another_spelling_of_an_input_is_still_an_input(club, name):
    before = {path: path.read_bytes() for path in club.iterdir()}
    assert pairwatch("pair", ".", "--to", "text", "-o", name).code == 3
    assert {path: path.read_bytes() for path in club.iterdir()} == before


def test_nul_takes_an_output_as_dev_null_does(club):
    before = set(club.iterdir())
    assert pairwatch("pair", ".", "--to", "json", "-o", "NUL").code == 0
    assert set(club.iterdir()) == before
