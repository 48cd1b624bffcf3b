import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from support.swiss_events import written_event


@pytest.mark.parametrize("system", ["swiss", "ladder", "dutch"])
@pytest.mark.parametrize("size", [5, 6])
def test_more_rounds_than_opponents_are_refused_at_the_start(system, size):
    assert pair(written_event(size, planned_rounds=5), Options(system=system)).boards
    with pytest.raises(InputError, match=f"6 rounds, but {size} entrants can play at most 5"):
        pair(written_event(size, planned_rounds=6), Options(system=system))


def test_dutch_warns_a_small_field_before_round_one():
    def warned(event):
        return any("look ahead" in note for note in pair(event, Options(system="dutch")).notes)

    assert warned(written_event(6, planned_rounds=4))
    assert not warned(written_event(6, "1>4 2>3 5=6", planned_rounds=4))
    assert not warned(written_event(20, planned_rounds=5))
