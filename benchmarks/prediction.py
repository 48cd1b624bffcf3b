"""How often each ranking after round k picks the winners of round k + 1.

Run `python benchmarks/prediction.py [FOLDER]`. The folder holds the real events, and is
../shared/data unless given. Only decided games count, from the first round after which the games
link everyone. A ranking that has the two sides level gets half a pick.
"""

import sys
from pathlib import Path

import numpy as np

from pairwatch.adapters import registry
from pairwatch.adapters.common.text import aligned
from pairwatch.core.analysis.comparison.rankings import NEED_RATINGS, computed
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.standings.table import is_rated
from pairwatch.core.standings.weights import Unlinked, weigh
from pairwatch.job.files import load_source
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings

EVENTS = (
    "open_avoine_2024",
    "open_france_rapid_2023",
    "olympiad2010",
    "olympiad2022",
    "olympiad2024",
)
RANKINGS = ("Points", "Official", "LLSM", "EM", "Bayes-results", "Bayes", "Rating")


def picks(event: Tournament, name: str) -> list[float]:
    """1, ½ or 0 for each decided game between two entrants who had played before it."""
    found = []
    for number in range(1, event.last_round):
        before = event.after_round(number)
        weights = weigh(before, Options(), "llsm")
        if isinstance(weights, Unlinked):
            continue
        ranks = computed(name, before, Options()).ranks
        found += [
            (1 + np.sign((ranks[game.away] - ranks[game.home]) * margin)) / 2
            for game in event.games
            if game.round == number + 1
            and game.played
            and (margin := game.home_points - game.away_points)
            and {game.home, game.away} <= weights.rank.keys()
        ]
    return found


def row(path: Path) -> list[str]:
    event = prepare([registry.read(load_source(path, path.name))], Settings()).event
    rated = is_rated(event)
    scores = {name: picks(event, name) for name in RANKINGS if rated or name not in NEED_RATINGS}
    gain = np.subtract(scores["LLSM"], scores["Official"])
    return [
        path.stem,
        str(len(gain)),
        *(f"{np.mean(scores[name]):.1%}" if name in scores else "-" for name in RANKINGS),
        f"{100 * gain.mean():+.1f} ± {100 * gain.std(ddof=1) / np.sqrt(len(gain)):.1f}",
    ]


def main() -> None:
    beside = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else beside
    header = ["Event", "Games", *RANKINGS, "LLSM less Official"]
    rows = [row(folder / f"{name}.csv") for name in EVENTS]
    print("\n".join(aligned([header, *rows], "<".ljust(len(header), ">"))))
    print("A Swiss pairs equal points, which handicaps points in this test. ± is a standard error.")


if __name__ == "__main__":
    main()
