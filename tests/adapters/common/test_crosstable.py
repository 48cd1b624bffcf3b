import pytest

from pairwatch.adapters.common.crosstable import GameCell, join_cells
from pairwatch.core.model import Game, GameStatus

PLAYED, FORFEIT = GameStatus.PLAYED, GameStatus.FORFEIT
WIN_WITH_WHITE = GameCell(2, "w", 1, PLAYED)


def test_white_is_at_home_whichever_cell_comes_first():
    cells = WIN_WITH_WHITE, GameCell(1, "b", 0, PLAYED)
    assert join_cells(3, *cells) == join_cells(3, *cells[::-1]) == Game(3, 1, 2, 1, 0)


def test_without_colours_the_sides_are_not_known():
    game = join_cells(1, GameCell(2, "", 3, PLAYED), GameCell(1, "", 1, PLAYED), matches=True)
    assert game == Game(1, 1, 2, 3, 1, sides_known=False)


@pytest.mark.parametrize("reply", [("w", 0, PLAYED), ("b", 0.5, PLAYED), ("b", 0, FORFEIT)])
def test_cells_that_disagree_make_no_game(reply):
    assert join_cells(1, WIN_WITH_WHITE, GameCell(1, *reply)) is None
