"""Let the console's entries follow an event that is renamed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pairwatch.daemon.inputs.grouping import Group
from pairwatch.job.settings.renames import Names, read_names, write_names


def follow(group: Group, earlier: Names) -> None:
    """Keep to the event's section, unless that was given the new name by hand."""
    has = group.configuration.has_console_section
    section = group.title if has(group.title) and not has(earlier.section) else earlier.section
    renamed = {} if section == group.title else {group.title: section}
    group.configuration = replace(group.configuration, renamed=renamed)


def drop_outdated_warnings(groups: Sequence[Group]) -> None:
    """A section that a renamed event uses is no longer reported as unused."""
    used = {
        (layer.file, layer.line)
        for group in groups
        if group.configuration.renamed
        for layer in group.configuration.layers(group.title, console=True)
        if PurePosixPath(layer.file).parent == PurePosixPath(group.place)
    }
    for group in groups if used else ():
        group.warnings = [w for w in group.warnings if (w.notice.file, w.notice.line) not in used]


def remember(root: Path, folder: str, group: Group) -> None:
    """Record the names of an event beside which the console has entries."""
    configuration = group.configuration
    if group.readings and (configuration.console_sections or configuration.renamed):
        names, own = read_names(root), Names(group.title, configuration.console_name(group.title))
        if names.get(folder) != own:
            write_names(root, names | {folder: own})
