"""What the charts' labels mean."""

from collections.abc import Iterable

from pairwatch.core.standings.ratios import SCALES

_RANKINGS = {
    "Start": "the start numbers",
    "Rating": "the ratings before the event",
    "Official": "points and tie-breaks, or in a knockout the stage reached",
    "LLSM": "weighs every result by how strong the opponent proved to be (least squares)",
    "EM": "weighs every result by how strong the opponent proved to be (eigenvector method)",
    "Bayes": "strength estimated from the ratings and the results",
    "Bayes-results": "strength estimated from the results alone",
    "Sonneborn-Berger": "the opponents' match points, each times the game points scored",
    "Buchholz": "the opponents' match points, times one's own per match",
    "Mix": "a blend of Sonneborn-Berger and Buchholz",
}


def meanings(names: Iterable[str]) -> dict[str, str]:
    """Each ranking, followed by the methods on which any of them is built."""
    found = {name: _RANKINGS.get(name) or _on_a_scale(name) for name in names}
    methods = [name[2:] for name in found if name not in _RANKINGS]
    return found | {method: _RANKINGS[method] for method in methods}


def _on_a_scale(name: str) -> str:
    _, narrow, *_, whole = SCALES[name[0]]
    return f"{name[2:]}, with a win by 2½–1½ worth {narrow:g} to 1 and by 4–0 worth {whole:g} to 1"
