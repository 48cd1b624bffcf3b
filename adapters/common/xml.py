"""XML from outside: parsed with entities and the network off."""

import re

from lxml import etree

from pairwatch.adapters.source import Source

Element = etree._Element

_REMEDY = "Export the file again, or correct that line."
_POSITION = re.compile(r", line \d+, column \d+$")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(source: Source, repaired: str | None = None) -> Element:
    """Return the root element of the file's text, or of a reader's `repaired` copy of it.

    Comments and layout are kept. The declared encoding is ignored, since an editor that saves in
    another encoding leaves the declaration as it was.
    """
    content = source.text if repaired is None else repaired
    text = content.lstrip()
    skipped = content.count("\n", 0, len(content) - len(text))
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False
    )
    try:
        root = etree.fromstring(text.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as fault:
        raise source.error(*_explained(fault.msg), (fault.lineno or 1) + skipped) from None
    if _uses_entities(root):
        raise source.error(
            "The file defines XML entities, which pairwatch does not expand.",
            "Remove the DOCTYPE and write the text out in full.",
        )
    return root


def writable(text: str) -> str:
    """Put a space for each character that XML cannot hold."""
    return _UNWRITABLE.sub(" ", text)


def _uses_entities(root: Element) -> bool:
    doctype = root.getroottree().docinfo.internalDTD
    if doctype is None:
        return False
    return bool(doctype.entities() or list(root.iter(etree.Entity)))  # type: ignore[attr-defined]


def _explained(message: str) -> tuple[str, str]:
    """The parser's complaint and its remedy, in plainer words where the slip is a common one."""
    if "EntityRef" in message:
        return 'The XML has a bare "&".', 'Write it as "&amp;".'
    if "depth" in message:
        return "The XML is nested too deeply to be a tournament file.", _REMEDY
    return f"The XML is not well formed ({_POSITION.sub('', message).strip()}).", _REMEDY
