"""Make an event of each section that the files of a folder name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pairwatch.adapters.merge.sections import Section
from pairwatch.core.model import name_key
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.inputs.keys import section_of, with_section, without_section
from pairwatch.daemon.inputs.scan import InputFile
from pairwatch.job.inputs.sections import deciding_sources, sections_of


def by_section(group: Group, known: Mapping[str, str]) -> list[Group]:
    """The group's sections, or the group itself. `known` has each journal's title by its key."""
    sections = sections_of(group.readings, group.configuration)
    if group.problems:
        # While a file is broken, the sections that it named must not seem to be gone.
        found = {name_key(section.name) for section in sections}
        sections += (
            Section(title)
            for key, title in known.items()
            if without_section(key) == group.key and section_of(key) not in ("", *found)
        )
    if not sections:
        return [group]
    broken = [file for file in group.files if file.problem]
    blocked = {file.name: _sections_in(file, sections) for file in broken}
    return [
        _group_of(
            section, group, [file for file in broken if section.name not in blocked[file.name]]
        )
        for section in sections
    ]


def _group_of(section: Section, whole: Group, others: Iterable[InputFile]) -> Group:
    """A section as an event. `others` are the broken files that have nothing to do with it."""
    parts = {reading.source.name: reading for reading in section.readings}
    passed_over = {file.name: file.problem for file in others}
    return replace(
        whole,
        key=with_section(whole.key, section.name),
        title=section.name,
        files=[
            replace(file, reading=parts.get(file.name))
            for file in whole.files
            if file.name in parts or (file.problem and file.name not in passed_over)
        ],
        problems=[
            *(problem for problem in whole.problems if problem not in passed_over.values()),
            *section.problems,
        ],
        other_sources=deciding_sources(section, whole.readings),
    )


def _sections_in(broken: InputFile, sections: list[Section]) -> set[str]:
    """The sections that a broken file stops: those whose entrants it names, or else all."""
    is_text = broken.source and not broken.source.data.startswith(b"PK")
    text = name_key(broken.source.text) if broken.source and is_text else ""
    named = {
        section.name
        for section in sections
        for reading in section.readings
        if any(name_key(entrant.name) in text for entrant in reading.event.entrants)
    }
    unread = {section.name for section in sections if not section.readings}
    return (named or {section.name for section in sections}) | unread
