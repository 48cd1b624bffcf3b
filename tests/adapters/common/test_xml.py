import pytest

from pairwatch.adapters.common.xml import parse, writable
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError

DOCUMENT = '<?xml version="1.0" encoding="UTF-8"?>\n<a name="Zoë"/>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_saved_in_another_encoding_than_it_declares_is_read(encoding):
    assert parse(Source("a.xml", DOCUMENT.encode(encoding))).get("name") == "Zoë"


def test_repaired_content_stands_in_for_the_file():
    source = Source("a.xml", b"<broken")
    assert parse(source, "<a/>").tag == "a"
    assert parse(source, '<?xml version="1.0" encoding="koi8-r"?><a>я</a>').text == "я"


@pytest.mark.parametrize(
    ("text", "words", "line"),
    [
        ("\n\n<a>\n<b></a>", "not well formed", 4),
        ("<a>\nR & D</a>", "&amp;", 2),
        ("<a>" * 5000, "nested too deeply", 1),
        ("", "not well formed", 1),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a b="&e;"/>', "entities", None),
    ],
    ids=["mismatch", "ampersand", "deep", "empty", "entity"],
)
def test_bad_xml_is_named_with_its_line(text, words, line):
    with pytest.raises(InputError, match=words) as caught:
        parse(Source("a.xml", text.encode()))
    assert caught.value.notice.line == line


def test_another_file_is_never_pulled_in(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("private")
    text = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>&e;</a>'
    with pytest.raises(InputError, match="entities"):
        parse(Source("a.xml", text.encode()))


def test_characters_that_xml_cannot_hold_become_spaces():
    assert writable("a\x00b\x1b<\ud800é") == "a b < é"
