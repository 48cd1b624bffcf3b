"""`pairwatch demo`."""

from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument

from pairwatch.core.errors import InputError


def demo(
    folder: Annotated[Path | None, Argument(help="A new folder. Default: pairwatch-demo.")] = None,
) -> None:
    """Play the 2010 Olympiad and a small knockout into a watched folder."""
    from pairwatch.cli.demo import demonstrate

    if folder is None:
        names = (Path("pairwatch-demo" + (f"-{number}" * (number > 1))) for number in count(1))
        folder = next(name for name in names if not name.exists())
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("The demo needs a new or empty folder.", "Name another.", str(folder))
    demonstrate(folder)
