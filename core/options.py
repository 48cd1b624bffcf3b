"""The choices that the methods take. Each field is also a key of the settings file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Options:
    system: str | None = None  # unset: found from the event
    method: str = "llsm"
    scale: str = "A"
    win_ratio: float = 2.0  # the ratio that a single game's win stands for
    rating_uncertainty: float = 120.0  # Elo
    unrated_uncertainty: float = 200.0  # Elo
    home_advantage: float | None = None  # model units; unset: 0.1 in individual chess, else 0
    draw_threshold: float = 0.35  # model units
    trust_ratings: float = 0.25
    games_per_tie: int = 1
