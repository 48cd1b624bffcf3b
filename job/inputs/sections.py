"""Make the job of one section, of files that hold several."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.sections import Section, deciding_readings, split_sections
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.identity import letters
from pairwatch.core.model import name_key
from pairwatch.core.wording import listed
from pairwatch.job.files import is_among
from pairwatch.job.settings.file import Configuration


def sections_of(readings: Sequence[Reading], configuration: Configuration) -> list[Section]:
    """The sections of some files, each with the earlier results that its settings name."""
    readings = [_with_headings(reading, configuration) for reading in readings]
    if not any(reading.sections for reading in readings) or not configuration.settings().sections:
        return []
    names = configuration.earlier_results | {configuration.settings().prior_from or ""}
    earlier = [reading for reading in readings if is_among(reading.source.name, names)]
    sections = split_sections([r for r in readings if not is_among(r.source.name, names)])
    for section in sections:
        wanted = configuration.settings(section.name).prior_from or ""
        section.readings += (past for past in earlier if is_among(past.source.name, [wanted]))
    return sections


def _with_headings(reading: Reading, configuration: Configuration) -> Reading:
    """Read a list again as sections, if the settings say that its lone names are headings."""
    if not (reading.question and reading.question.answers[0].key == "lone_names"):
        return reading
    # The answer may stand under the name that the event had before it was divided.
    given = (part.changes.get("lone_names") for part in configuration.sections)
    if (configuration.settings().lone_names or next(filter(None, given), None)) != "headings":
        return reading
    source = replace(reading.source, answers=(("lone_names", "headings"),))
    again = registry.read_provisionally(source)
    return again if again.sections else reading


def section_called(sections: Sequence[Section], name: str | None) -> Section:
    """The section of this name, in any letter case, or as its folder under `out/` spells it."""
    names = [section.name for section in sections]
    if name is None:
        raise InputError(
            f"There are several events here: {listed(names)}.", "Name one with --event."
        )
    for key in (name_key, letters):
        if found := [section for section in sections if key(section.name) == key(name)]:
            return found[0]
    remedy = did_you_mean(name, names) or f"The events are: {listed(names)}."
    raise InputError(f'No event here is called "{name}".', remedy)


def deciding_sources(section: Section, readings: Sequence[Reading]) -> tuple[Source, ...]:
    """The files that say who is in the other sections, which is needed to split them again."""
    own = {reading.source.name for reading in section.readings}
    return tuple(file.source for file in deciding_readings(readings) if file.source.name not in own)
