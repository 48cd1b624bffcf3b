"""The account as lines of text, for `status.txt` and `pairwatch check`."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from pairwatch.core.wording import counted
from pairwatch.job.account import Account, Basis, FileAccount

_MOST_NAMES = 20
SOURCES = {
    Basis.FILE: "from the files",
    Basis.SETTING: "from the settings",
    Basis.CONSOLE: "set in the console",
    Basis.ASSUMPTION: "assumed",
}


def account_sections(
    account: Account, saved: Mapping[str, str] = MappingProxyType({})
) -> dict[str, list[str]]:
    """The lines under each heading. `saved` gives the time at which each file was saved."""
    names = [
        f'{match.file}: "{match.written}" is taken to be "{match.entrant}".'
        for match in account.names
    ]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES:] = [f"And {len(names) - _MOST_NAMES} more."]
    facts = []
    for fact in account.facts:
        source = SOURCES[fact.basis]
        if fact.basis is Basis.ASSUMPTION and fact.setting:
            source += f'; "{fact.setting}:" changes it'
        facts.append(f"{fact.topic}: {fact.value} [{source}]")
    return {
        "What was read": [
            line for file in account.files for line in _file_lines(file, saved.get(file.name))
        ],
        "Names that are spelled differently": names,
        "Results corrected in the console": list(map(str, account.corrections)),
        "How the event is understood": facts,
    }


def under_headings(sections: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Each section that has lines, indented under its heading and after an empty line."""
    for heading, lines in sections.items():
        if lines:
            yield from ("", heading, *(f"  {line}" for line in lines))


def _file_lines(file: FileAccount, saved: str | None) -> Iterator[str]:
    when = f", saved {saved}" if saved else ""
    size = f"{counted(file.entrants, 'entrant')}, {counted(file.games, 'game')}"
    yield f"{file.name} ({file.format}){when}: {size}."
    yield f"  Taken for {file.taken_for}."
    if encoding := file.encoding:
        sample = f', as in "{encoding.sample}"' if encoding.sample else ""
        yield f"  Encoding: {encoding.name}{sample} [{SOURCES[encoding.basis]}]"
    for label, columns in (("used", file.used_columns), ("not used", file.unused_columns)):
        if columns:
            yield f"  Columns {label}: {'; '.join(columns)}"
