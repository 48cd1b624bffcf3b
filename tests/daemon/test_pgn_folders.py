"""PGN files in a watched folder."""

import shutil

from pairwatch.daemon.inputs.debounce import Debouncer
from pairwatch.daemon.inputs.discovery import EventFinder
from support.shared import ROOT


def test_games_in_a_subfolder_are_an_event_only_with_a_file_of_their_own(tmp_path):
    shutil.copytree(ROOT / "examples/club-swiss", tmp_path, dirs_exist_ok=True)
    (games := tmp_path / "games").mkdir()
    shutil.copy(ROOT / "examples/pgn/round-1.pgn", games)
    finder = EventFinder(tmp_path, {}, Debouncer(0))
    assert [group.place for group in finder.events({}, {})] == ["."]
    assert [file.name for file in finder.unused] == ["games/round-1.pgn"]
    shutil.copy(ROOT / "examples/pgn/entries.csv", games)
    assert {group.place for group in finder.events({}, {})} == {".", "games"}
