"""What Explorer's double click and drop become."""

import pytest

from pairwatch.cli.desktop import command_line
from support.running import pairwatch
from support.shared import copy_example


@pytest.fixture
def club(tmp_path):
    return copy_example("club-swiss", tmp_path.resolve() / "Été à Besançon")


def test_a_double_click_opens_the_console():
    assert command_line([]) == ["console"]


@pytest.mark.parametrize("names", [[""], ["entries.csv"], ["entries.csv", "results.csv"]])
def test_a_dropped_folder_or_its_files_open_that_folder(club, names):
    assert command_line([str(club / name) for name in names]) == ["console", str(club)]


def test_a_dropped_output_opens_the_watched_folder_and_not_its_own(club):
    assert pairwatch("watch", club, "--once").code == 0
    (status,) = club.glob("out/*/status.txt")
    assert command_line([str(status)]) == ["console", str(club)]


@pytest.mark.parametrize("line", [["demo"], ["--version"], ["pair", "."]])
def test_a_command_stays_a_command_even_beside_a_folder_of_its_name(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / line[0]).mkdir()
    assert command_line(line) == line


def test_so_it_does_with_a_full_path(club):
    assert command_line(["watch", str(club)]) == ["watch", str(club)]
