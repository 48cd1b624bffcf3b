"""Read the keys, the controls and the `events:` sections of a settings file."""

from contextlib import suppress
from functools import partial

from yaml import MappingNode, Node, ScalarNode

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.mistakes import collecting, read_all
from pairwatch.core.tie_plan import TiePlan, parse_length, round_key
from pairwatch.job.settings import nodes
from pairwatch.job.settings.console_file import REPLACES, is_console_file
from pairwatch.job.settings.controls import CONTROLS, SYNONYMS, Control
from pairwatch.job.settings.keys import KEYS, REPEATABLE, Layer
from pairwatch.job.settings.prizes import PrizeList, prize_list
from pairwatch.job.settings.values import parsed


def layer_of(source: Source, node: Node | None, event: str = "", line: int = 0) -> Layer:
    changes: dict[str, object] = {}
    texts: dict[str, str] = {}
    controls: list[Control] = []
    sections: list[Layer] = []
    known = [*KEYS, *CONTROLS, *([] if event else ["events"])]
    known += [REPLACES] if is_console_file(source.name) else []
    replaces: dict[str, str] = {}
    with collecting() as mistakes:
        for key, key_line, value in nodes.known_pairs(source, node, known, SYNONYMS, mistakes):
            with mistakes:
                if key == "events":
                    sections += read_all(partial(_section, source), nodes.pairs(source, value))
                elif key == REPLACES:
                    replaces = _texts(source, value)
                elif key == "prizes" and isinstance(value, MappingNode):
                    texts[key] = _on_one_line(source, value)
                    changes[key] = sum(
                        read_all(partial(_category, source), nodes.pairs(source, value)), ()
                    )
                elif key in CONTROLS:
                    read = partial(_control, source, key, bool(event))
                    controls += read_all(read, nodes.items(source, value))
                elif key == "games_per_tie" and isinstance(value, MappingNode):
                    changes[key] = _tie_plan(source, value)
                    texts[key] = _on_one_line(source, value)
                else:
                    text = nodes.text_of(source, value)
                    if key in REPEATABLE:
                        text = f"{texts.get(key, '')}; {text}"
                    texts[key] = text
                    changes[key] = parsed(KEYS[key].parse, key, text, source.name, key_line)
    return Layer(
        changes, tuple(controls), tuple(sections), event, source.name, line, texts, replaces
    )


def _texts(source: Source, node: Node) -> dict[str, str]:
    return {key: nodes.text_of(source, value) for key, _, value in nodes.pairs(source, node)}


def _on_one_line(source: Source, node: MappingNode) -> str:
    with suppress(InputError):  # the key's own parser lists every such mistake
        return ", ".join(f"{key}: {text}" for key, text in _texts(source, node).items())
    return ""


def _tie_plan(source: Source, node: MappingNode) -> TiePlan:
    plan: dict[str, int] = {}
    with collecting() as mistakes:
        for name, line, value in nodes.pairs(source, node):
            with mistakes:
                key = parsed(round_key, "a round of games_per_tie", name, source.name, line)
                if key in plan:
                    raise source.error(f'"{key}" is set twice.', "Keep one of the lines.", line)
                text = nodes.text_of(source, value)
                plan[key] = parsed(parse_length, f"games_per_tie: {key}", text, source.name, line)
    return plan


def _category(source: Source, pair: tuple[str, int, Node]) -> PrizeList:
    name, line, prizes = pair
    return parsed(
        prize_list, "prizes", f"{name}: {nodes.text_of(source, prizes)}", source.name, line
    )


def _section(source: Source, pair: tuple[str, int, Node]) -> Layer:
    name, line, body = pair
    return layer_of(source, body, name or " ", line)


def _control(source: Source, kind: str, for_one_event: bool, node: Node) -> Control:
    shape, line = CONTROLS[kind], nodes.line_of(node)
    given = [(next(iter(shape.fields)), line, node)]
    parsers = dict(shape.fields)
    fields = {}
    with collecting() as mistakes:
        if not isinstance(node, ScalarNode):
            if shape.by_column:
                keys = (nodes.key_of(written) for written, _, _ in nodes.pairs(source, node))
                parsers |= {key: str for key in keys if not {key, SYNONYMS.get(key)} & {*parsers}}
            given = list(nodes.known_pairs(source, node, parsers, SYNONYMS, mistakes))
        for key, at, value in given:
            with mistakes:
                text = nodes.text_of(source, value)
                fields[key] = parsed(parsers[key], key, text, source.name, at)
    if missing := [key for key in shape.required if key not in fields]:
        example = " ".join(shape.example.split("- ")[-1].replace("\n ", ",").split())
        message = f'This entry of "{kind}" does not give {" or ".join(missing)}.'
        raise source.error(message, f"Each entry has lines like these: {example}.", line)
    return Control(kind, fields, source.name, line, for_one_event)
