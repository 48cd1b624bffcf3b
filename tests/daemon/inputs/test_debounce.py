import time
from types import SimpleNamespace

import pytest

from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs import debounce, scan
from pairwatch.daemon.inputs.debounce import Debouncer, Writer


@pytest.mark.parametrize(
    ("trusts_dates", "ages", "settled"),
    [(True, (600, 600), True), (True, (600, 0), False), (False, (600, 600), False)],
    ids=["old", "copied with its date", "daemon"],
)
def test_only_a_command_takes_an_old_file_without_waiting(trusts_dates, ages, settled):
    debouncer = Debouncer(quiet=60)
    debouncer.trusts_dates = trusts_dates
    modified, changed = (time.time_ns() - age * 10**9 for age in ages)
    assert debouncer.has_settled("open.trf", (100, modified, changed)) is settled


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(debounce, "time", clock)
    return clock


def test_a_slow_file_does_not_end_the_wait_for_a_new_one(tmp_path, clock, monkeypatch):
    (tmp_path / "entries.csv").write_text("name\nAnn\nBen\n")
    (tmp_path / "results.csv").write_text("round,white,black,result\n1,Ann,Ben,1-0\n")
    folder, parse = Folder(tmp_path), scan._parse
    folder.debouncer.mark_complete(folder.root / "results.csv")
    monkeypatch.setattr(scan, "_parse", lambda *given: clock.sleep(10) or parse(*given))
    (group,) = folder.events()
    assert len(group.files) == 2


def test_a_file_that_stays_open_holds_its_folder_only_briefly(tmp_path, clock):
    (tmp_path / "entries.csv").write_text("name\nAnn\nBen\n")
    (tmp_path / "clock.csv").write_text("12:00")
    folder = Folder(tmp_path)
    folder.debouncer.touch(folder.root / "clock.csv", Writer.OPEN)
    assert len(folder.events()) == 1 and 3 <= clock.now < 4


def test_imports_take_the_place_of_sleep_and_end_with_the_wait(clock, monkeypatch):
    imported, slept = [], []

    def load(name):
        imported.append(name)
        clock.now += 4

    monkeypatch.setattr(debounce, "import_module", load)
    clock.sleep = slept.append
    debouncer = Debouncer(quiet=10)
    debouncer.to_import = ["first", "second", "third", "fourth"]
    assert not debouncer.has_settled("open.trf", (1, 1, 1))
    debouncer.wait()
    assert (imported, slept) == (["first", "second", "third"], [0])
    assert debouncer.has_settled("open.trf", (1, 1, 1))
