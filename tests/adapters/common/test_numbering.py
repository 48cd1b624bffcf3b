from pairwatch.adapters.common.numbering import renumbered
from pairwatch.core.model import (
    Ban,
    Bye,
    Constraints,
    Entrant,
    ForcedSide,
    Game,
    Pin,
    Side,
    Tournament,
)


def event(ada, bo):
    return Tournament(
        entrants=(Entrant(ada, "Ada"), Entrant(bo, "Bo")),
        games=(Game(1, ada, bo, 0.5, 0.5, winner=bo),),
        byes=(Bye(2, ada),),
        constraints=Constraints(
            bans=(Ban(frozenset({ada, bo})),),
            forced_sides=(ForcedSide(bo, Side.HOME),),
            pins=(Pin(3, ada, bo), Pin(4, bo, None)),
        ),
    )


def test_every_mention_of_an_entrant_follows_the_new_id():
    assert renumbered(event(7, 9), {7: 2, 9: 1}) == event(2, 1)
