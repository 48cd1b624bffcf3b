"""Every setting: its name, how it is read and what it means."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date
from typing import Any, NamedTuple

from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice
from pairwatch.core.model import MAX_ROUNDS, RatingScale
from pairwatch.core.options import METHODS, Options
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.standings.prizes import SHARINGS
from pairwatch.core.tie_plan import parse_plan
from pairwatch.job.settings import values
from pairwatch.job.settings.controls import Control
from pairwatch.job.settings.prizes import PrizeList, prize_list

VERSION = 1
# Each event of a folder may need an answer of its own, added at the end of the file.
REPEATABLE = ("entry_list", "current_export", "events")


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    controls: tuple[Control, ...] = ()
    version: int = VERSION
    pairing: bool = True
    bye_points: float | None = None
    bye_game_points: float | None = None
    rounds: int | None = None
    after_round: int | None = None
    encoding: str = Source.legacy_encoding
    to: str | None = None
    output: str | None = None
    scoring: tuple[float, ...] = ()
    title: str | None = None
    explain: str | None = None
    rankings: tuple[str, ...] = ()
    rankings_from: str | None = None
    prior_from: str | None = None
    systems: tuple[str, ...] = ()
    runs: int | None = None
    poll: bool = False
    once: bool = False
    entry_list: tuple[str, ...] = ()
    current_export: tuple[str, ...] = ()
    date_order: str | None = None
    results: str | None = None
    lone_names: str | None = None
    sections: bool = True
    boards: int | None = None
    prizes: PrizeList = ()
    prize_sharing: str = "equal"
    name: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    place: str = ""
    arbiter: str = ""
    time_control: str = ""
    rating_scale: str | None = None
    sport: str | None = None
    first_colour: str | None = None
    acceleration: str | None = None
    given: frozenset[str] = field(default=frozenset(), compare=False)  # the keys that were set
    from_console: frozenset[str] = field(default=frozenset(), compare=False)
    notices: tuple[Notice, ...] = field(default=(), compare=False)  # on keys that two files set

    def updated(self, changes: Mapping[str, Any], controls: tuple[Control, ...] = ()) -> "Settings":
        """These settings with some keys set. Keys of `Options` are passed on to it."""
        given = self.given.union(changes)
        # A scale or an output named later outranks the ratios or the format named earlier.
        outranked: dict[str, dict[str, Any]] = {"scale": {"ratios": ()}, "output": {"to": None}}
        for key in outranked.keys() & changes.keys():
            changes = {**outranked[key], **changes}
        passed_on = {item.name for item in fields(Options)} & changes.keys()
        options = replace(self.options, **{key: changes[key] for key in passed_on})
        own = {key: value for key, value in changes.items() if key not in passed_on}
        return replace(self, options=options, controls=self.controls + controls, given=given, **own)


@dataclass(frozen=True)
class Layer:
    """What one file, or one event's section of it, sets."""

    changes: Mapping[str, Any]
    controls: tuple[Control, ...] = ()
    sections: tuple["Layer", ...] = ()
    event: str = ""
    file: str = ""
    line: int = 0
    texts: Mapping[str, str] = field(default_factory=dict)  # the changes, as they were written
    # In the console's file: what pairwatch.yaml said of a key when the console set it.
    replaces: Mapping[str, str] = field(default_factory=dict)


class Key(NamedTuple):
    parse: Callable[[str], object]
    example: str
    meaning: str


KEYS = {
    "version": Key(values.whole(1, VERSION), "1", "The version of this file's format."),
    "system": Key(values.one_of(SYSTEMS), "swiss", "How rounds are paired."),
    "rounds": Key(values.whole(1, MAX_ROUNDS), "9", "The planned number of rounds."),
    "pairing": Key(values.switch, "off", "Off gives standings only."),
    "scoring": Key(values.scoring, "3-1-0", "The points for a win, a draw and a loss."),
    "bye_points": Key(values.number(0, 1000), "0.5", "The worth of the bye that a pairing gives."),
    "bye_game_points": Key(
        values.number(0, 1000), "2", "The game points of that bye, in a team event."
    ),
    "sport": Key(str, "chess", "In chess, the sides are White and Black."),
    "first_colour": Key(
        values.one_of(("white", "black", "home", "away")),
        "black",
        "The top seed's colour in round 1.",
    ),
    "acceleration": Key(values.acceleration, "baku", "Accelerate a Swiss."),
    "rating_scale": Key(
        values.one_of([scale.value for scale in RatingScale]), "utr", "What the ratings measure."
    ),
    "method": Key(values.one_of(METHODS), "llsm", "What decides the rank, if not the points."),
    "tiebreaks": Key(values.tiebreaks, "BH/C1, SB, LLSM", "The official order after points."),
    "ratios": Key(
        values.series(values.number(1, 1000)),
        "2, 3, 4, 5",
        "Your own scale, for wins by 2½, 3, 3½ and 4 points of 4.",
    ),
    "colour_term": Key(values.switch, "yes", "Allow for White's or home advantage in the ranks."),
    "use_ratings": Key(values.switch, "no", "Whether the bayes standings start from the ratings."),
    "scale": Key(values.one_of(tuple("ABCD")), "A", "How much a match's margin counts."),
    "win_ratio": Key(values.number(1.01, 100), "2", "The ratio that one game's win stands for."),
    "trust_ratings": Key(
        values.number(0, 1), "0.25", "How far Swiss pairings lean on ratings, from 0 to 1."
    ),
    "rating_uncertainty": Key(
        values.number(0, 1000), "120", "How far a rating may be from the truth, in Elo."
    ),
    "unrated_uncertainty": Key(
        values.number(0, 1000), "200", "How uncertain an unrated entrant's strength is, in Elo."
    ),
    "home_advantage": Key(
        values.number(-2, 2), "0.1", "The worth of White or home. One unit is 283 Elo."
    ),
    "draw_threshold": Key(
        values.number(0.01, 2), "0.35", "How close, in units, two performances are in a draw."
    ),
    "games_per_tie": Key(
        parse_plan,
        "{default: 3, final: 5}",
        "The games or legs of a knockout tie: a number, or by round.",
    ),
    "series_scores": Key(values.switch, "no", "Whether one row, such as 3-1, is a whole series."),
    "bracket": Key(
        values.series(values.whole(0, 10**9)),
        "1, 0, 4, 5, 2, 0, 3, 6",
        "A bracket's start numbers from top to bottom, with 0 for a bye.",
    ),
    "third_place": Key(values.switch, "yes", "Pair the beaten semi-finalists too."),
    "balance_sides": Key(values.switch, "yes", "Keep home and away level in a knockout."),
    "top_cut": Key(values.whole(2, 1024), "8", "End with a knockout of this many leaders."),
    "cycles": Key(values.whole(1, MAX_ROUNDS), "2", "How often each pair of a round robin meets."),
    "reverse_last_rounds": Key(
        values.switch, "yes", "Avoid a third same side in a row where a new cycle begins."
    ),
    "groups": Key(values.whole(1, 1000), "4", "Draw this many round-robin groups by seeding."),
    "seeding": Key(
        values.series(values.whole(1, 10**9)),
        "3, 1, 4, 2",
        "A round robin's start numbers from the top seed down, whatever the ratings.",
    ),
    "lookahead": Key(values.switch, "yes", "Pair a knockout with its later rounds in mind."),
    "effort": Key(values.whole(1, 100), "1", "How many times its usual work the look-ahead does."),
    "seed": Key(values.whole(0, 2**63), "2027", "The seed of any random numbers."),
    "prior_from": Key(str, "season.csv", "Earlier results from which to fit the priors."),
    "systems": Key(
        values.series(values.one_of(SYSTEMS)), "knockout, standard", "The systems to simulate."
    ),
    "runs": Key(values.whole(1, 100_000_000), "10000", "How many events to simulate."),
    "explain": Key(str, "Avocet", "Make the standings command explain this entrant's rank."),
    "rankings": Key(values.series(str), "official, llsm", "The rankings to compare."),
    "rankings_from": Key(str, "jury.csv", "A table of your own rankings, to compare as well."),
    "title": Key(str, "Spring Open", "The heading of the page that the report command makes."),
    "encoding": Key(
        values.encoding, "windows-1250", "The encoding of files that are not in Unicode."
    ),
    "entry_list": Key(
        values.file_names, "entries.csv", "Of entry lists that differ, the one that says who plays."
    ),
    "current_export": Key(values.file_names, "open.trf", "Of exports that differ, the right one."),
    "date_order": Key(
        values.one_of(("day-first", "month-first")), "day-first", "How 03/04/2027 is read."
    ),
    "results": Key(
        values.one_of(("games", "matches")), "matches", "What the scores in a table are."
    ),
    "lone_names": Key(
        values.one_of(("entrants", "headings")), "entrants", "What a line such as Juniors is."
    ),
    "boards": Key(values.whole(1, 100), "4", "The number of boards in a team match."),
    "prizes": Key(prize_list, "100, 50, 25", "The prizes for places, or a line for each category."),
    "prize_sharing": Key(values.one_of(SHARINGS), "hort", "How those who are level share money."),
    "name": Key(str, "Spring Open", "The event's name in the files that are written."),
    "start_date": Key(values.day, "2027-03-04", "The first day."),
    "end_date": Key(values.day, "2027-03-07", "The last day, for a TRF."),
    "place": Key(str, "Riverside", "The town, for a TRF."),
    "arbiter": Key(str, "Kestrel", "The chief arbiter, for a TRF."),
    "time_control": Key(str, "90 min + 30 s", "The time control, for a TRF."),
    "sections": Key(values.switch, "no", "Whether a section column makes separate events."),
    "after_round": Key(
        values.whole(0, MAX_ROUNDS), "4", "Look at the event as it stood after this round."
    ),
    "to": Key(
        values.written_format,
        "csv",
        "The format to write. The daemon writes it beside the host's own.",
    ),
    "output": Key(str, "next-round.csv", "The file that a one-shot command writes."),
    "poll": Key(values.switch, "yes", "Look at the folder on a timer, as a network share needs."),
    "once": Key(values.switch, "yes", "Make the daemon do its work once and stop."),
}
