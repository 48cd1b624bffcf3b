"""Let the console's entries follow an event that is renamed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pairwatch.core.advice import Advice
from pairwatch.core.errors import InputError
from pairwatch.core.model import name_key
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.job.settings.keys import Layer
from pairwatch.job.settings.renames import Names, read_names, write_names


class UnclaimedEntries(InputError):
    """The console has entries under a name that no event has, and nothing says whose they are."""

    def __init__(self, section: Layer, title: str) -> None:
        super().__init__(
            f'The console has entries for "{section.event}", and no event here has that name. '
            f'Is "{title}" that event, renamed?',
            Advice(
                "Answer in the console. Or edit this file: write the new name if it is, and "
                "delete those entries if it is not."
            ),
            section.file,
            section.line,
        )
        self.section = section


def follow(group: Group, earlier: Names) -> None:
    """Give a renamed event the console's entries under its earlier name.

    If those were moved to the new name by hand, they are used from there.
    """
    has = group.configuration.has_console_section
    section = group.title if has(group.title) and not has(earlier.section) else earlier.section
    renamed = {} if section == group.title else {group.title: section}
    group.configuration = replace(group.configuration, renamed=renamed)


def find_unclaimed(groups: Sequence[Group], names: Mapping[str, Names]) -> None:
    """Stop each event that may own entries of unknown origin, as when `.pairwatch` was deleted."""
    known = {name_key(earlier.section) for earlier in names.values()}
    own = {
        group.key: group.configuration.layers(group.title, console=True)
        for group in groups
        if group.configuration.console_sections
    }
    used = {(layer.file, layer.line) for layers in own.values() for layer in layers if layer.event}
    for group in groups:
        unused = (
            section
            for section in group.configuration.console_sections
            if (section.file, section.line) not in used and name_key(section.event) not in known
            if section.changes or section.controls
        )
        section = next(unused, None)
        group.unclaimed = UnclaimedEntries(section, group.title) if section else None
    # An event that has entries under its own name is asked only if no other can be meant.
    nameless = [g for g in groups if g.unclaimed and not any(part.event for part in own[g.key])]
    for group in groups:
        if group not in nameless and any(other.place == group.place for other in nameless):
            group.unclaimed = None


def remember(root: Path, folder: str, group: Group) -> None:
    """Record the names of an event beside which the console has entries."""
    configuration = group.configuration
    has_entries = configuration.console_sections or configuration.renamed
    if has_entries and group.readings and not group.unclaimed:
        names, own = read_names(root), Names(group.title, configuration.console_name(group.title))
        if names.get(folder) != own:
            write_names(root, names | {folder: own})
