import pytest

from support.day import Day
from support.events import field, played
from support.shared import copy_example


@pytest.fixture
def day(tmp_path):
    """A watched folder with two rounds played."""
    day = Day(tmp_path)
    day.export(played(field(12), 2))
    return day


@pytest.fixture
def club(tmp_path):
    return copy_example("club-swiss", tmp_path / "club")
