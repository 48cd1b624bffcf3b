"""Arguments and options that several commands share. The settings check their values."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pairwatch.core.pairing.systems import SYSTEMS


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
Method = Annotated[Text, _option("--method", "NAME", "llsm (the default), em, bayes or official.")]
Scale = Annotated[Text, _option("--scale", "A|B|C|D", "How much a match's margin counts.")]
Encoding = Annotated[Text, _option("--encoding", "NAME", "For files that are not in Unicode.")]
Event = Annotated[Text, _option("--event", "NAME", "One of several events in the folder.")]
GamesPerTie = Annotated[Text, _option("--games-per-tie", "N", "Games in a knockout tie.")]
PriorFrom = Annotated[Text, _option("--prior-from", "FILE", "Earlier results, to fit priors.")]
Seed = Annotated[Text, _option("--seed", "N", "The seed of any random numbers.")]
