"""`pairwatch init`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from pairwatch.cli.terminal import say
from pairwatch.core.errors import InputError


def init(folder: Annotated[Path, Argument(help="The tournament folder.")] = Path()) -> None:
    """Write a pairwatch.yaml that shows every setting."""
    from pairwatch.job.files import write_atomically
    from pairwatch.job.settings.file import settings_among
    from pairwatch.job.settings.template import template

    if existing := settings_among(folder.glob("[pP]*")):
        remedy = "Edit it, or move it away first."
        raise InputError("There is a settings file already.", remedy, str(existing))
    path = folder / "pairwatch.yaml"
    write_atomically(path, template().encode())
    say(f"Wrote {path}. Open it in any text editor.")
