"""YAML as text with line numbers. It is only composed, so no value is ever guessed at or run."""

import re
from collections.abc import Collection, Iterator, Mapping

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.mistakes import Mistakes
from pairwatch.job.settings.console_file import is_console_file
from pairwatch.job.settings.controls import CONTROLS
from pairwatch.job.settings.keys import REPEATABLE

_ONE_PER_LINE = 'Write one setting to a line, with a space after the colon: "system: swiss".'
_HYPHEN = 'Start each entry of a list with a hyphen and a space: "- Avocet".'
# What a line that YAML refuses looks like, and the remedy. The first that fits is given.
_REMEDIES = {
    r"\s*(-\S|[–—•*])": _HYPHEN,
    r".*(: +[\[{\"']|- +[\[{\"'])": "Close each bracket and quotation mark that you open.",
    r".*: .*: |.*: +[-*&@`%|>?]": 'Put the value in quotation marks, as in name: "Open: 2027".',
    r"\s*[\w-]+( \w+)?(:\S| *=)|[^\s-][^:]*$": _ONE_PER_LINE,
    "": "Check the spaces at the start of this line and the one above. A setting has none. In a"
    ' list, an entry of several lines starts like "- name: Avocet", and its other lines start'
    ' under the n of "name".',
}
# In "Rooks #2", YAML would take the number for a comment.
_BEFORE_A_NUMBER = re.compile(r"(?<=[^\W\d]) (?=#\d+ *(?:$|[;,:\]}]| #))", re.MULTILINE)
_IN_CURLY_QUOTES = re.compile(r"[“„‘«]([^“”]*)[”“’»]")


def compose(source: Source) -> Node | None:
    # Tabs and no-break spaces come from editors and web pages, and look like spaces there.
    text = source.text.replace("\xa0", " ").expandtabs(2)
    text = _BEFORE_A_NUMBER.sub("\xa0", "\n".join(text.splitlines()))
    try:
        node: Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        raise _unreadable(source, text.split("\n"), error) from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        raise source.error("This is not plain text.", "Save it again as plain text.") from None
    return node


def _unreadable(source: Source, lines: list[str], error: yaml.MarkedYAMLError) -> InputError:
    left_open = re.search("flow|simple key|quoted", str(error.context))
    mark = (error.context_mark if left_open else None) or error.problem_mark
    at = min(mark.line if mark else 0, len(lines) - 1)
    # A setting with no space after its colon is refused only at the next one.
    if at and re.match(r"\w+(:\S| *=)", lines[at - 1]):
        at -= 1
    line = lines[at][:200]
    remedy = next(remedy for form, remedy in _REMEDIES.items() if re.match(form, line))
    return source.error(f'"{line.strip()[:40]}" cannot be read as a setting.', remedy, at + 1)


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def is_empty(node: Node | None) -> bool:
    """YAML's word for nothing is also a surname, so it counts only in small letters."""
    return node is None or (node.tag.endswith(":null") and node.value in ("", "~", "null"))


def items(source: Source, node: Node) -> list[Node]:
    """A list's items. A single value counts as a list of one."""
    if isinstance(node, ScalarNode) and not node.style and line_of(node) <= node.end_mark.line:
        raise source.error("These lines are not a list.", _HYPHEN, line_of(node))
    every = node.value if isinstance(node, SequenceNode) else [node]
    return [item for item in every if not is_empty(item)]


def pairs(source: Source, node: Node | None) -> Iterator[tuple[str, int, Node]]:
    """A mapping's keys as written, with their lines and values."""
    if node is None or is_empty(node):
        return
    if not isinstance(node, MappingNode):
        raise source.error("This is not a setting.", _ONE_PER_LINE, line_of(node))
    for key, value in node.value:
        yield text_of(source, key), line_of(key), value


def key_of(written: str) -> str:
    return re.sub(r"[-\s]+", "_", written.casefold())


def known_pairs(
    source: Source,
    node: Node | None,
    known: Collection[str],
    synonyms: Mapping[str, str],
    mistakes: Mistakes,
) -> Iterator[tuple[str, int, Node]]:
    """The same, where every key must be known and given once. Empty values are left out."""
    seen = set()
    for written, line, value in pairs(source, node):
        key = key_of(written)
        key = key if key in known else synonyms.get(key, key)
        if key not in known:
            remedy = did_you_mean(key, known) or f"Choose from {', '.join(known)}."
            if is_empty(value) and node and getattr(node, "flow_style", False):
                remedy += " A name with a comma needs quotation marks."
            mistakes.add(source.error(f'"{written}" is not a setting here.', remedy, line))
        elif key in seen and key not in (*REPEATABLE, *CONTROLS):
            mistakes.add(source.error(f'"{key}" is set twice.', "Keep one of the lines.", line))
        elif not is_empty(value):
            yield key, line, value
        seen.add(key)


def text_of(source: Source, node: Node) -> str:
    """A value's text. A list is joined by semicolons."""
    parts = node.value if isinstance(node, SequenceNode) else [node]
    if not all(isinstance(part, ScalarNode) for part in parts):
        remedy = "Check the indentation, or see the file that pairwatch init writes."
        raise source.error("A plain value is expected here.", remedy, line_of(node))
    return "; ".join(_as_meant(source, part) for part in parts)


def _as_meant(source: Source, node: Node) -> str:
    """A Mac's editor curls the quotation marks that are typed around a value."""
    text: str = node.value.replace("\xa0", " ").strip()
    typed = not getattr(node, "style", None) and not is_console_file(source.name)
    return quoted[1] if typed and (quoted := _IN_CURLY_QUOTES.fullmatch(text)) else text
