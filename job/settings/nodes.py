"""YAML as text with line numbers. It is only composed, so no value is ever guessed at or run."""

import re
from collections.abc import Collection, Iterator, Mapping

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from pairwatch.adapters.source import Source
from pairwatch.core.errors import did_you_mean
from pairwatch.core.mistakes import Mistakes
from pairwatch.job.settings.keys import REPEATABLE

_ONE_PER_LINE = 'Write one setting to a line, with a space after the colon: "system: swiss".'


def compose(source: Source) -> Node | None:
    # Tabs and no-break spaces come from editors and web pages, and look like spaces there.
    text = source.text.replace("\xa0", " ").expandtabs(2)
    try:
        node: Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "flow" in str(error.context) else error.problem_mark
        message = f"This is not valid YAML: {error.problem}."
        raise source.error(message, _ONE_PER_LINE, mark.line + 1 if mark else None) from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        raise source.error("This is not plain text.", "Save it again as plain text.") from None
    return node


def line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def is_empty(node: Node | None) -> bool:
    return node is None or (isinstance(node, ScalarNode) and node.tag.endswith(":null"))


def items(node: Node) -> list[Node]:
    """A list's items. A single value counts as a list of one."""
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
        elif key in seen and key not in REPEATABLE:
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
    return "; ".join(part.value.strip() for part in parts)
