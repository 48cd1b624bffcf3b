"""The choices that the methods take. Each field is also a key of the settings file."""

from dataclasses import dataclass

METHODS = ("llsm", "em", "bayes", "official")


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
    games_per_tie: int | None = None  # unset: as the file says or its earlier ties show
    third_place: bool = False
    balance_sides: bool = False  # a knockout keeps each entrant's home and away games level
    top_cut: int | None = None  # a knockout of this many follows the Swiss
    lookahead: bool = False
    effort: int = 1  # multiplies the look-ahead's counts of draws
    seed: int | None = None
    tiebreaks: tuple[str, ...] = ()  # unset: the file's
    ratios: tuple[float, ...] = ()  # a custom scale, for wins by 2½, 3, 3½ and 4 points of 4
    colour_term: bool = False  # the standings allow for White's or the home side's advantage
    use_ratings: bool = True  # in the standings by posterior strength
