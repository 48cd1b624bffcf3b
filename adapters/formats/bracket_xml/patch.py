"""Change some sections of a bracket file, and leave every other character as it was typed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pairwatch.adapters.common.cells import parse_whole

Key = tuple[str, int]  # an element's name, and for a round its number
Sections = Mapping[Key, list[str]]  # each one's lines, indented as within <bracket>

ROOT: Key = ("bracket", 0)
INDENT = "  "

# Enough for text that has already been parsed as well-formed XML.
_TOKEN = re.compile(
    r"""<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>|<!(?:[^>"']|"[^"]*"|'[^']*')*+>"""
    r"""|<(?P<closing>/?)(?P<name>[^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*+>""",
    re.S,
)
_NUMBER = re.compile(r"""number\s*=\s*["']([^"']*)""", re.I)
_ENCODING = re.compile(r"""\A(\s*<\?xml[^>]*?encoding\s*=\s*["'])(?!utf-8["'])[^"']*""", re.I)


@dataclass
class _Span:
    key: Key
    start: int
    end: int
    comments: list[str]


def patched(text: str, old: Sections, new: Sections) -> str:
    """The text with only those sections rewritten that differ between `old` and `new`.

    `old` is how we would write what the text says now.
    """
    root, *spans, closing = _spans(text)
    newline = "\r\n" if "\r\n" in text else "\n"
    margin = re.search(r"^[ \t]+(?=<)", text[root.end :], re.M)
    unit = margin[0] if margin else INDENT

    def laid_out(lines: list[str]) -> str:
        depths = ((len(line) - len(line.lstrip(" "))) // len(INDENT) for line in lines)
        return newline.join(
            unit * n + line.lstrip(" ") for n, line in zip(depths, lines, strict=True)
        )

    pieces, at = [], 0
    changed = {key for key in (*old, *new) if old.get(key) != new.get(key)}
    changed |= {span.key for span in spans if span.key[0] == "standings"}
    waiting = {key: lines for key, lines in new.items() if key in changed}
    for span in (root, *spans):
        if span.key in changed:
            first, *rest = waiting.pop(span.key, [""])
            comments = [INDENT + comment for comment in span.comments]
            lines = [*comments, first, *rest] if first else comments
            pieces += [text[at : span.start], laid_out(lines).lstrip()]
            at = span.end
    body = "".join(pieces) + text[at : closing.start]
    if waiting:
        added = (newline + laid_out(lines) for lines in waiting.values())
        body = body.rstrip() + "".join(added) + newline
    return _ENCODING.sub(r"\1UTF-8", (body + text[closing.start :]).lstrip())


def _spans(text: str) -> Iterator[_Span]:
    """The root's opening tag, each element directly within it, and its closing tag."""
    depth = number = 0
    span = _Span(ROOT, 0, 0, [])
    for token in _TOKEN.finditer(text):
        if not token["name"]:
            if depth > 1 and token[0].startswith("<!--"):
                span.comments.append(token[0])
            continue
        if depth == 0 or (depth == 1 and token["closing"]):
            yield _Span(ROOT, *token.span(), [])
        elif depth == 1:
            name = token["name"].lower()
            if name == "round":
                stated = _NUMBER.search(token[0])
                number = (parse_whole(stated[1].strip()) if stated else None) or number + 1
            span = _Span((name, number if name == "round" else 0), *token.span(), [])
            yield span
        else:
            span.end = token.end()
        depth += -1 if token["closing"] else 0 if token[0].endswith("/>") else 1
