"""Arguments and options that several commands share. The settings check their values."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.job.settings.keys import KEYS


def settings_given(context: Context) -> dict[str, Any]:
    """The options on the command line that are also settings."""
    given = context.params.items()
    return {key: value for key, value in given if key in KEYS and value is not None}


def switch(name: str, meaning: str) -> Any:
    return Option(None, f"--{name}", help=meaning)


def _option(flag: str, metavar: str, meaning: str, *short: str) -> Any:
    return Option(flag, *short, metavar=metavar, help=meaning)


Files = Annotated[list[Path], Argument(metavar="FILE...", help="The files of one event.")]
FolderPath = Annotated[Path, Argument(metavar="FOLDER", help="The tournament folder.")]
Text = str | None
To = Annotated[Text, _option("--to", "FORMAT", "The format to write.")]
Output = Annotated[Text, _option("--output", "FILE", "Write here, not to the screen.", "-o")]
System = Annotated[Text, _option("--system", "NAME", f"One of {', '.join(SYSTEMS)}.")]
Rounds = Annotated[Text, _option("--rounds", "N", "The planned number of rounds.")]
AfterRound = Annotated[Text, _option("--after-round", "N", "The event as it stood then.")]
Method = Annotated[Text, _option("--method", "NAME", "official (the default), llsm, em or bayes.")]
Scale = Annotated[Text, _option("--scale", "A|B|C|D", "How much a match's margin counts.")]
Encoding = Annotated[Text, _option("--encoding", "NAME", "For files that are not in Unicode.")]
Event = Annotated[Text, _option("--event", "NAME", "One of several events in the folder.")]
GamesPerTie = Annotated[Text, _option("--games-per-tie", "N", "Games in a knockout tie.")]
PriorFrom = Annotated[Text, _option("--prior-from", "FILE", "Earlier results, to fit priors.")]
Seed = Annotated[Text, _option("--seed", "N", "The seed of any random numbers.")]
Tiebreaks = Annotated[
    Text, Option(metavar="CODES", help='The official order after points, like "BH/C1, SB, LLSM".')
]
Ratios = Annotated[
    Text, Option(metavar="A,B,C,D", help="Your own scale, for wins by 2½, 3, 3½ and 4 of 4.")
]
ColourTerm = Annotated[
    bool | None,
    Option("--colour-term/--no-colour-term", help="Allow for White's or home advantage."),
]
