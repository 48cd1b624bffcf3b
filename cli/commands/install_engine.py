"""`pairwatch install-engine`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pairwatch.cli.terminal import say
from pairwatch.core.errors import InputError


def install_engine(
    host: Annotated[
        Path | None, Argument(help="The folder of Sharly Chess, or a host's bbpPairings file.")
    ] = None,
    watch: Annotated[
        Path | None, Option(help="Leave a copy of each paired round in this watched folder.")
    ] = None,
    no_watch: Annotated[bool, Option("--no-watch", help="Stop leaving those copies.")] = False,
    system: Annotated[
        str | None, Option(help='The system to pair by, or "host" for the one the host asks for.')
    ] = None,
    restore: Annotated[bool, Option("--restore", help="Put the host's own engine back.")] = False,
) -> None:
    """Make a host pair with pairwatch, or give it its own engine back."""
    from pairwatch.cli.engine import install
    from pairwatch.cli.engine.choices import load_choices, save_choices
    from pairwatch.cli.engine.system import user_settings
    from pairwatch.job.files import accessing
    from pairwatch.job.settings.file import Configuration

    chooses = watch or no_watch or system
    if (watch and no_watch) or (restore and chooses):
        raise InputError("These options do not go together.", "Give them one at a time.")
    if not (host or chooses):
        raise InputError("The host's folder is not given.", "Name the folder it is installed in.")
    if host and restore:
        say("\n".join(install.restore(host)))
        return
    choices = old = load_choices()
    if system:
        named = {} if system == "host" else {"system": system}
        choices = replace(choices, system=Configuration((), named).settings().options.system or "")
    if watch or no_watch:
        choices = replace(choices, watch=str(watch.resolve()) if watch else "")
    for line in install.install(host) if host else ():
        say(line)
    if watch:
        with accessing(watch, "made"):
            watch.mkdir(parents=True, exist_ok=True)
    if choices != old:
        save_choices(choices)
    in_force = user_settings(choices).options.system
    say(f"The engine pairs by {in_force or 'the system that the host asks for'}.")
    if choices.system and in_force != choices.system:
        say(f"Your pairwatch.yaml or PAIRWATCH_SYSTEM says so, and outranks {choices.system}.")
    if choices.watch:
        say(f'Each round is copied to {choices.watch}. Run "pairwatch watch" on that folder.')
