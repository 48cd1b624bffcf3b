"""Players and teams, and what is known of their strength."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

MAX_ENTRANTS = 10_000


class RatingScale(StrEnum):
    ELO = "elo"
    UTR = "utr"
    TRUESKILL = "trueskill"
    POINTS = "points"  # ranking points
    RANK = "rank"  # 1 is the best


# Word processors and phones type these in place of the plain marks.
_PLAIN = str.maketrans("’‘`´‐‑–—,", "''''---- ")


def name_key(name: str) -> str:
    """Reduce a name to what identifies it: letter case, commas and spacing do not."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_PLAIN)).casefold().split())


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player or a team. The prior is `mu` and `variance`, else `rating` and `rd`.

    All four are as the file gave them. `Priors.scale` says what they measure.
    """

    id: int
    name: str
    rating: float | None = None
    rd: float | None = None
    mu: float | None = None
    variance: float | None = None
    club: str = ""
    federation: str = ""
    fide_id: str = ""
    title: str = ""
    sex: str = ""
    birth: str = ""
    members: tuple[int, ...] = ()  # a team's ids in `Tournament.players`, in board order
    withdrawn_from: int | None = None  # the first round that they no longer play
    seed: int | None = None  # a stated seed or pairing number; of a band such as 5-8, the first
    group: str = ""  # the name of their group in a group stage
    seed_to: int | None = None  # the last seed of their band
    # The entry list's other cells, each after its heading. They are private: never publish them.
    columns: tuple[tuple[str, str], ...] = ()

    @property
    def fide_key(self) -> str:
        """The FIDE id as it is compared: some programs pad it with zeros."""
        return self.fide_id.lstrip("0")

    def column(self, heading: str) -> str:
        """Their cell under one of the entry list's other headings, in any letter case, or ""."""
        wanted = name_key(heading)
        return next((cell for own, cell in self.columns if name_key(own) == wanted), "")


@dataclass(frozen=True, slots=True)
class Priors:
    """What is known of the strengths beyond each entrant's own rating."""

    covariance: tuple[tuple[float, ...], ...] = ()  # in the order of `Tournament.entrants`
    advantage: tuple[float, float] | None = None  # a fitted home advantage: mean and variance
    scale: RatingScale | None = None  # of the ratings; unset: Elo, with `mu` in model units
