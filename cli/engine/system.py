"""Which settings and pairing system a host's call gets."""

import os
from pathlib import Path

from pairwatch.cli.engine.arguments import SYSTEM_FLAGS, Call
from pairwatch.cli.engine.choices import Choices, choices_file, user_folder
from pairwatch.core.errors import InputError
from pairwatch.core.model import Structure, Tournament
from pairwatch.job.settings.file import Configuration, settings_files, settings_of
from pairwatch.job.settings.keys import Settings

VARIABLE = "PAIRWATCH_SYSTEM"


def user_settings(choices: Choices) -> Settings:
    """What the installer was told, then the user's file, then the environment: the last wins."""
    settings = _with_named_system(Settings(), choices.system, str(choices_file()))
    settings = Configuration(settings_files([user_folder()])).settings(over=settings)
    return _with_named_system(settings, os.environ.get(VARIABLE, ""), VARIABLE)


def _with_named_system(settings: Settings, system: str, origin: str) -> Settings:
    try:
        return settings_of({"system": system or None}, over=settings)
    except InputError as wrong:
        raise InputError(wrong.notice.message, wrong.notice.remedy, origin) from None


def settings_for(event_folder: Path, choices: Choices) -> Settings:
    """The user's settings, overruled by any settings file in the event's folder."""
    # The host asks for its next round, whatever round the commands were told to look at.
    own = Configuration(settings_files([event_folder]))
    return own.settings(over=user_settings(choices)).updated({"after_round": None})


def with_system(settings: Settings, call: Call, event: Tournament) -> Settings:
    """The settings with the system that the host's call asks for, unless the arbiter set one."""
    if call.system_flag == "--team" and not event.matches:
        remedy = "List the teams in record 310 or 013, or use --dutch."
        raise InputError("--team is given, but this is not a team event.", remedy, str(call.input))
    if settings.options.system or settings.options.lookahead or call.from_vega:
        return settings
    if call.system_flag:
        return settings.updated({"system": SYSTEM_FLAGS[call.system_flag]})
    declared = event.origin.declared
    if declared and (declared.fide_system or declared.structure is not Structure.SWISS):
        return settings
    return settings.updated({"system": "dutch"})
