import numpy as np
import pytest

from pairwatch.core.strength import graph, sparse_inverse


@pytest.mark.parametrize("dense_share", [0.01, 0.2, 2], ids=["early", "late", "never dense"])
@pytest.mark.parametrize("games", [0, 100, 400, 1500])
def test_agrees_with_the_general_inverse(monkeypatch, games, dense_share):
    monkeypatch.setattr(sparse_inverse, "DENSE_SHARE", dense_share)
    monkeypatch.setattr(graph, "STRIP_ROWS", 50)
    rng, size = np.random.default_rng(games), 200
    home = rng.integers(size, size=games)
    away = (home + rng.integers(1, 40, games)) % size  # some meet twice
    deviation = rng.choice([0, 0.3, 1, 10], size)
    played = graph.GameGraph(deviation, home, away, rng.random(games))
    general = played.covariance()
    monkeypatch.setattr(graph, "SPARSE_FROM", 0)
    assert np.abs(played.covariance() - general).max() < 1e-10
