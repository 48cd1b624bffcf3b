from threading import Event, Thread

import pytest

from pairwatch.console.session import Session
from pairwatch.daemon.inputs.debounce import Debouncer
from pairwatch.daemon.state.file_locks import AlreadyWatched
from pairwatch.daemon.watcher import Watcher

FILES = {
    "players.csv": "name,rating\nAnn,2000\nBen,1900\nCy,1800\nDee,1700\n",
    "pairwatch.yaml": "system: swiss\nrounds: 3\n",
}


def test_a_change_is_paired_with_no_wait(console, open_folder, client, monkeypatch):
    root = open_folder(FILES)
    monkeypatch.setattr(Debouncer, "wait", lambda self: 1 / 0)

    def add_two():
        (root / "players.csv").write_text(FILES["players.csv"] + "Eve,1600\nFay,1500\n")
        return [root / "players.csv"]

    console.session.change(add_two)
    assert len(console.session.event("club").shown.pairing.boards) == 3
    assert "Round 1" in client.get().words
    assert client.get("events/other/").status == 404
    assert client.get("/").status == 403


def test_a_watched_folder_is_refused_and_the_open_one_stays(open_folder, tmp_path):
    root, other = open_folder(FILES), Session()
    (tmp_path / "empty").mkdir()
    other.open(tmp_path / "empty")
    with pytest.raises(AlreadyWatched):
        other.open(root)
    assert other.root.name == "empty"
    other.close()


def test_a_change_ends_in_the_folder_that_it_began_in(console, open_folder, tmp_path, monkeypatch):
    root, session = open_folder(FILES), console.session
    (tmp_path / "other").mkdir()
    switch = Thread(target=session.open, args=[tmp_path / "other"])
    stopping, stop, seen = Event(), Watcher.stop, []
    monkeypatch.setattr(Watcher, "stop", lambda watcher: (stop(watcher), stopping.set()))

    def work():
        switch.start()
        stopping.wait()
        seen.append(session.store.root)

    session.change(work)
    switch.join()
    assert seen == [root] and session.root.name == "other"
