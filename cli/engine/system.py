"""Which settings and pairing system a host's call gets."""

import os
from pathlib import Path

from pairwatch.cli.engine.arguments import Call
from pairwatch.core.errors import InputError
from pairwatch.core.model import Structure, Tournament
from pairwatch.job.settings.file import Configuration, as_options, settings_files
from pairwatch.job.settings.keys import Settings

VARIABLE = "PAIRWATCH_SYSTEM"


def user_folder() -> Path:
    base = os.environ.get("APPDATA" if os.name == "nt" else "XDG_CONFIG_HOME")
    # Unlike Path.home(), this cannot fail for a service account that has no home.
    return Path(base or os.path.expanduser("~/.config"), "pairwatch")  # noqa: PTH111


def settings_for(event_folder: Path) -> Settings:
    """The user's file, then the environment, then the event's own file: the last one wins.

    Hosts hand over temporary files, so there is often nowhere to put an event's own.
    """
    settings = Configuration(settings_files([user_folder()])).settings()
    try:
        options = as_options({"system": os.environ.get(VARIABLE) or None})
        settings = Configuration((), options).settings(over=settings)
    except InputError as wrong:
        raise InputError(wrong.notice.message, wrong.notice.remedy, VARIABLE) from None
    # The host asks for its next round, whatever round the commands were told to look at.
    own = Configuration(settings_files([event_folder]))
    return own.settings(over=settings).updated({"after_round": None})


def with_system(settings: Settings, call: Call, event: Tournament) -> Settings:
    """The arbiter's word stands. Without it a caller gets what it believes it is calling."""
    if settings.options.system or settings.options.lookahead or call.from_vega:
        return settings
    if call.system_flag == "--burstein":
        raise InputError(
            "pairwatch has no Burstein system, and does not pass another off as one.",
            f'To pair by another, set {VARIABLE} to dutch or swiss, or write "system: dutch" in '
            f"{user_folder() / 'pairwatch.yaml'}.",
        )
    if call.system_flag == "--fast":  # Lichess's word for any quick Swiss, FIDE's or not
        return settings.updated({"system": "swiss"})
    declared = event.origin.declared
    if (
        not call.system_flag
        and declared
        and (declared.fide_system or declared.structure is not Structure.SWISS)
    ):
        return settings
    return settings.updated({"system": "dutch"})
