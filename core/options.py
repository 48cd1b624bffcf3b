"""The choices that the methods take. Each field is also a key of the settings file."""

from dataclasses import dataclass, field, replace

from pairwatch.core.model import Regulations, Tournament
from pairwatch.core.tie_plan import TiePlan, split_plan

METHODS = ("llsm", "em", "bayes", "official")


@dataclass(frozen=True, slots=True)
class Options:
    system: str | None = None  # unset: found from the event
    method: str | None = None  # unset: official, or LLSM in a ladder
    scale: str = "A"
    win_ratio: float = 2.0  # the ratio that a single game's win stands for
    rating_uncertainty: float = 120.0  # Elo
    unrated_uncertainty: float | None = None  # Elo; unset: in proportion to the field's spread
    home_advantage: float | None = None  # model units; unset: 0.1 in individual chess, else 0
    draw_threshold: float = 0.35  # model units
    trust_ratings: float = 0.25
    # A number, or one for each round that is named. Unset: as the file or its earlier ties show.
    games_per_tie: int | TiePlan | None = field(default=None, hash=False)
    third_place: bool = False
    balance_sides: bool = False  # a knockout keeps each entrant's home and away games level
    top_cut: int | None = None  # a knockout of this many follows the Swiss or the groups
    cycles: int | None = None  # how often each pair of a round robin meets; unset: the file's
    groups: int | None = None  # round robins, drawn by seeding unless the entrants have groups
    reverse_last_rounds: bool = False  # of each cycle that another follows
    lookahead: bool = False
    effort: int = 1  # multiplies the look-ahead's counts of draws
    seed: int | None = None
    tiebreaks: tuple[str, ...] = ()  # unset: the file's
    ratios: tuple[float, ...] = ()  # a custom scale, for wins by 2½, 3, 3½ and 4 points of 4
    colour_term: bool = False  # the standings allow for White's or the home side's advantage
    use_ratings: bool = True  # in the standings by posterior strength
    series_scores: bool | None = None  # unset: as the scores show
    bracket: tuple[int, ...] = ()  # a fixed bracket's ids from top to bottom, with 0 for a bye
    seeding: tuple[int, ...] = ()  # the ids in the order that draws and numbers a round robin

    def rules_for(self, event: Tournament) -> Regulations:
        """The event's rules, with the tie length, third-place match and cut that are set here."""
        rules = event.rules
        games, by_round = rules.games_per_tie, rules.games_by_round
        if self.games_per_tie is not None:
            default, by_round = split_plan(self.games_per_tie)
            games = games if default is None else default
        if self.series_scores is not None:
            rules = replace(rules, series_scores=self.series_scores)
        return replace(
            rules,
            games_per_tie=games,
            games_by_round=by_round,
            third_place=self.third_place or rules.third_place,
            top_cut=self.top_cut or rules.top_cut,
        )


DEFAULTS = Options()
