"""Compare the odds, which may pair later rounds by a quick likeness, with Glickman's own draw."""

import numpy as np
from knockout_fields import SCENARIOS, scenario

from pairwatch.core.analysis.knockout.odds import odds
from pairwatch.core.analysis.knockout.play import Games
from pairwatch.core.analysis.knockout.simulation import model_of
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.glickman import Glickman

RUNS = 200_000


def main() -> None:
    print("Scenario  Worst error in a title chance, in points")
    for letter in SCENARIOS:
        event, rng = scenario(letter), np.random.default_rng(1)
        model = model_of(event, Options())
        luck = rng.standard_normal((4, RUNS, model.size + 1))
        games, draw = (
            Games(model, model.prior.sample(RUNS, rng), list(luck)),
            Glickman(model),
        )
        *_, final = games.rounds(draw, draw.opening(RUNS, rng), rng)
        exact = np.bincount(final.winners.ravel(), minlength=model.size) / RUNS
        worst = max(abs(row.reaches[-1] - exact[row.id - 1]) for row in odds(event, Options()).rows)
        print(f"{letter:10}{100 * worst:.2f}", flush=True)


if __name__ == "__main__":
    main()
