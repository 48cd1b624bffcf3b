import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.identity import (
    ANY_ORDER,
    CORRECTED,
    EXACT,
    FIDE_ID,
    HOST_SPELLING,
    RENAMED,
    SHORTENED_NUMBERED,
    WORDS,
    find_entrant,
    match_entrants,
)
from pairwatch.core.model import Entrant, Tournament

NAMES = ["Li, Anna", "Lind, Anna", "Okafor, Ben", "1"]
FIELD = Tournament(entrants=tuple(Entrant(n, name) for n, name in enumerate(NAMES, 1)))


@pytest.mark.parametrize(
    ("text", "id_"), [("anna li", 1), ("LI", 1), ("okaf", 3), ("2", 2), ("#1", 1), ("1", 4)]
)
def test_finding_an_entrant(text, id_):
    assert find_entrant(FIELD, text).id == id_


@pytest.mark.parametrize(
    ("text", "hint"), [("anna", "Lind, Anna"), ("Okafur", "Okafor"), ("", "start number")]
)
def test_a_miss_gets_suggestions(text, hint):
    with pytest.raises(InputError, match=hint):
        find_entrant(FIELD, text)


EVERY_RULE = (*ANY_ORDER, *HOST_SPELLING, *SHORTENED_NUMBERED, CORRECTED, RENAMED)


@pytest.mark.parametrize("club", ["Rooks Team", "Springfield Chess Rooks"])
@pytest.mark.parametrize(("old", "new"), [("1", "2"), ("A", "B"), ("II", "IV")])
def test_another_team_of_the_club_is_never_matched(club, old, new):
    before, after = [Entrant(1, f"{club} {old}")], [Entrant(1, f"{club} {new}")]
    assert not match_entrants(before, after, EVERY_RULE).ids


def test_every_match_of_two_spellings_is_reported_with_its_rule():
    old = [Entrant(1, "Ana Roth"), Entrant(2, "Li Wei"), Entrant(3, "Cy", fide_id="07")]
    new = [Entrant(1, "Anna Roth"), Entrant(3, "Wei, Li"), Entrant(4, "Cyrus", fide_id="7")]
    found = match_entrants([*old, Entrant(4, "Dan")], [*new, Entrant(2, "Dan")], EVERY_RULE)
    assert found.ids == {1: 1, 2: 3, 3: 4, 4: 2}
    assert {match.old.id: match.rule for match in found.inexact} == {
        1: CORRECTED,
        2: WORDS,
        3: FIDE_ID,
    }
    assert '"Cy" is taken to be "Cyrus", by the FIDE id.' in map(str, found.inexact)


def test_namesakes_are_told_apart_by_rating_or_left_unmatched():
    old = [Entrant(1, "Li", 2000), Entrant(2, "Li", 1800)]
    new = [Entrant(1, "Li", 1800), Entrant(2, "Li", 2000)]
    assert match_entrants(old, new).ids == {1: 2, 2: 1}
    by_name = match_entrants(old, new, EXACT)
    assert (by_name.ids, by_name.candidates) == ({}, {1: new, 2: new})
