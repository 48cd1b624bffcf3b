"""Arguments and options that several commands share. The settings check their values."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.job.settings.keys import KEYS

Command = Callable[..., None]


def settings_given(context: Context) -> dict[str, Any]:
    """The options on the command line that are also settings."""
    given = context.params.items()
    return {key: value for key, value in given if key in KEYS and value is not None}


def switch(name: str, meaning: str) -> Any:
    return Option(None, f"--{name}", help=meaning)


def _value(flag: str, metavar: str, meaning: str) -> Any:
    return Annotated[str | None, Option(flag, metavar=metavar, help=meaning)]


def _flag(flags: str, meaning: str) -> Any:
    return Annotated[bool | None, Option(flags, help=meaning)]


Files = Annotated[list[Path], Argument(metavar="FILE...", help="An event's folder or files.")]
FolderPath = Annotated[Path, Argument(metavar="FOLDER", help="The tournament folder.")]
Text = str | None
To = Annotated[Text, Option("--to", metavar="FORMAT", help="The format to write.")]
Output = Annotated[
    Text, Option("--output", "-o", metavar="FILE", help="Write to this file, not the screen.")
]
AfterRound = Annotated[
    Text, Option("--after-round", metavar="N", help="Use the event as it stood after round N.")
]
Event = Annotated[
    Text, Option("--event", metavar="NAME", help="Which event, if there are several.")
]

# By the key of the setting. A command takes a whole group or none of it.
EVENT = {
    "system": _value("--system", "NAME", f"One of {', '.join(SYSTEMS)}."),
    "rounds": _value("--rounds", "N", "The planned number of rounds."),
    "cycles": _value("--cycles", "N", "How often each pair of a round robin meets."),
    "reverse_last_rounds": _flag(
        "--reverse-last-rounds", "Avoid the same colour three times between cycles."
    ),
    "groups": _value("--groups", "N", "The number of round-robin groups."),
    "top_cut": _value("--top-cut", "N", "End with a knockout of the best N."),
    "games_per_tie": _value("--games-per-tie", "N", "The number of games in a knockout tie."),
    "series_scores": _flag(
        "--series-scores/--no-series-scores", "Whether one row is a whole series."
    ),
    "third_place": _flag("--third-place", "Add a match for third place."),
    "sport": _value("--sport", "NAME", "chess for White and Black, or any other sport."),
    "first_colour": _value("--first-colour", "SIDE", "The top seed's colour in round 1."),
    "acceleration": _value("--acceleration", "NAME", "Accelerate a Swiss: baku or none."),
    "rating_scale": _value("--rating-scale", "NAME", "elo, utr, trueskill, points or rank."),
    "results": _value("--results", "KIND", "What the scores are: games or matches."),
    "boards": _value("--boards", "N", "The number of boards in a team match."),
    "sections": _flag("--sections/--no-sections", "Whether each section is its own event."),
    "prior_from": _value("--prior-from", "FILE", "Estimate strengths from earlier results."),
    "encoding": _value("--encoding", "NAME", "The encoding of files not in Unicode."),
}
PAIRING = {
    "lookahead": _flag("--lookahead", "Pair a knockout with its later rounds in mind."),
    "effort": _value("--effort", "N", "Make the look-ahead work N times as hard."),
    "balance_sides": _flag("--balance-sides", "Even out home and away in a knockout."),
    "seed": _value("--seed", "N", "The seed for random numbers."),
}
RANKING = {
    "method": _value("--method", "NAME", "official (the default), llsm, em or bayes."),
    "tiebreaks": _value("--tiebreaks", "CODES", 'The order after points, like "BH/C1, SB, LLSM".'),
    "scale": _value("--scale", "A|B|C|D", "How much a match's margin counts."),
    "ratios": _value("--ratios", "A,B,C,D", "Your own scale, for wins by 2½, 3, 3½ and 4 of 4."),
    "colour_term": _flag("--colour-term/--no-colour-term", "Allow for White's or home advantage."),
    "use_ratings": _flag("--ratings/--no-ratings", "Whether bayes starts from the ratings."),
}


def taking(*groups: Mapping[str, Any]) -> Callable[[Command], Command]:
    """Add groups of options to a command, which finds their values in `settings_given`."""
    shared = {key: annotation for group in groups for key, annotation in group.items()}

    def with_options(command: Command) -> Command:
        @wraps(command)
        def run(**given: object) -> None:
            command(**{key: value for key, value in given.items() if key not in shared})

        added = (
            Parameter(key, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            for key, annotation in shared.items()
        )
        own = signature(command)
        vars(run)["__signature__"] = own.replace(parameters=[*own.parameters.values(), *added])
        return run

    return with_options
