import pytest

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.job.settings.file import Configuration
from pairwatch.job.settings.keys import KEYS


def read(text, encoding="utf-8", event="", **options):
    return Configuration([Source("pairwatch.yaml", text.encode(encoding))], options).settings(event)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("system: knockout\r\nhome_advantage: 0.5\r\n", "utf-16"),
        ("System: Knockout\n\nHome advantage:\t0,5  # by the sea\n", "utf-8-sig"),
        ("# café\nsystem: 'knockout'\nhome-advantage: ½\nrounds:\n", "cp1252"),
    ],
)
def test_a_file_as_people_type_it(text, encoding):
    assert read(text, encoding) == read("system: knockout\nhome_advantage: 0.5")
    assert read(text, encoding).options.home_advantage == 0.5


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("rounds: 5\nsytem: swiss", 2, 'Did you mean "system"'),
        ("\nsystem: swis", 2, 'Did you mean "swiss"'),
        ("rounds: nine", 1, "whole number"),
        ("trust_ratings: nan", 1, "from 0 to 1"),
        ("rounds: 5\nrounds: 7", 2, "twice"),
        ("system:swiss", 1, "space after the colon"),
        ("rounds: 5\nsystem: [swiss", 2, "not valid YAML"),
        ("encoding: base64", 1, "Name an encoding"),
        ("version: 2", 1, "version"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(text, line, words):
    with pytest.raises(InputError, match=words) as raised:
        read(text)
    assert raised.value.notice.line == line


def test_an_option_overrides_the_file():
    settings = read("scale: B\nrounds: 5", scale="c")
    assert (settings.options.scale, settings.rounds) == ("C", 5)


@pytest.mark.parametrize("key", KEYS)
def test_every_example_is_accepted(key):
    settings = read(f"{key}: {KEYS[key].example}")
    holder = settings if hasattr(settings, key) else settings.options
    assert getattr(holder, key) == KEYS[key].parse(KEYS[key].example)


def test_a_control_indented_with_tabs():
    (control,) = read("byes:\n\t- name: Curlew\n\t\trounds: 3\n").controls
    assert control.fields == {"name": "Curlew", "rounds": (3,)}
