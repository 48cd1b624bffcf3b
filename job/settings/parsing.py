"""Read the keys, the controls and the `events:` sections of a settings file."""

from dataclasses import replace

from yaml import Node, ScalarNode

from pairwatch.adapters.source import Source
from pairwatch.job.settings import nodes
from pairwatch.job.settings.controls import CONTROLS, SYNONYMS, Control
from pairwatch.job.settings.keys import KEYS, Layer
from pairwatch.job.settings.values import parsed


def layer_of(source: Source, node: Node | None, event: str = "", line: int = 0) -> Layer:
    layer = Layer({}, event=event, file=source.name, line=line)
    changes: dict[str, object] = {}
    known = [*KEYS, *CONTROLS, *([] if event else ["events"])]
    for key, key_line, value in nodes.known_pairs(source, node, known, SYNONYMS):
        if key == "events":
            sections = nodes.pairs(source, value)
            own = tuple(layer_of(source, body, name or " ", at) for name, at, body in sections)
            layer = replace(layer, sections=own)
        elif key in CONTROLS:
            controls = (_control(source, key, item, bool(event)) for item in nodes.items(value))
            layer = replace(layer, controls=(*layer.controls, *controls))
        else:
            text = nodes.text_of(source, value)
            changes[key] = parsed(KEYS[key].parse, key, text, source.name, key_line)
    return replace(layer, changes=changes)


def _control(source: Source, kind: str, node: Node, for_one_event: bool) -> Control:
    shape, line = CONTROLS[kind], nodes.line_of(node)
    given = [(next(iter(shape.fields)), line, node)]
    if not isinstance(node, ScalarNode):
        given = list(nodes.known_pairs(source, node, shape.fields, SYNONYMS))
    fields = {
        key: parsed(shape.fields[key], key, nodes.text_of(source, value), source.name, at)
        for key, at, value in given
    }
    if missing := [key for key in shape.required if key not in fields]:
        example = " ".join(shape.example.split("- ")[-1].replace("\n ", ",").split())
        message = f'This entry of "{kind}" does not give {" or ".join(missing)}.'
        raise source.error(message, f"Each entry has lines like these: {example}.", line)
    return Control(kind, fields, source.name, line, for_one_event)
