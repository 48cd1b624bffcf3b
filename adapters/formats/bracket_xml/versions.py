"""The version that a file states, and whether version 1 can hold what we add to it."""

from pathlib import Path

from lxml import etree

from pairwatch.adapters.common.xml import parse
from pairwatch.adapters.source import Source

_FIRST_SCHEMA = Path(__file__).with_name("data") / "bracket-1.xsd"


def is_version_1(source: Source) -> bool:
    return (parse(source).get("version") or "1").strip() == "1"


def fits_version_1(text: str) -> bool:
    schema = etree.XMLSchema(etree.fromstring(_FIRST_SCHEMA.read_bytes()))
    return bool(schema.validate(etree.fromstring(text.encode())))
