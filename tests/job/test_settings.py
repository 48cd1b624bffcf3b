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
        ("rounds:5\nsystem: swiss", 1, "space after the colon"),
        ("rounds: 5\nsystem = swiss\n\nsport: chess\n", 2, "space after the colon"),
        ("rounds: 5\nsystem: [swiss", 2, "Close each bracket"),
        ('name: "Open\nrounds: 5\n', 1, "Close each bracket and quotation mark"),
        ("rounds: 5\nname: Open: 2027", 2, "in quotation marks"),
        ("withdrawn:\n-Avocet\nrounds: 5", 2, "a hyphen and a space"),
        ("withdrawn:\n  Avocet\n  Hobby", 2, "a hyphen and a space"),
        ("withdrawn:\n  – Avocet\n  – Hobby", 2, "a hyphen and a space"),
        ("withdrawn:\n  - Avocet\n    round: 3", 3, "- name: Avocet"),
        ("rounds: 5\n system: swiss", 2, "spaces at the start"),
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


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("withdrawn: [No, 1860, Null]", ["No", "1860", "Null"]),
        ("withdrawn: null", []),
        ("withdrawn:\r\n  - Rooks #2\r\n  - Owls #3  # ill", ["Rooks #2", "Owls #3"]),
        ("withdrawn:\n  - Avocet #3 days away\n  - Hobby # 4", ["Avocet", "Hobby"]),
        (
            "withdrawn:\n  - “Smith, Jo”\n  - ‘O’Neil’\n  - '“Aces”'",
            ["Smith, Jo", "O’Neil", "“Aces”"],
        ),
        ("withdrawn: Avocet\nrounds: 5 #7\nwithdrawn: Hobby", ["Avocet", "Hobby"]),
    ],
)
def test_names_that_yaml_would_take_for_something_else(text, names):
    assert [control.fields["name"] for control in read(text).controls] == names


def test_an_event_with_a_number_in_its_name():
    settings = read("events:\n  Blitz #3:\n    name: Club Blitz #3\n", event="Blitz #3")
    assert settings.name == "Club Blitz #3"


@pytest.mark.parametrize("text", ["3/1/0", "3:1:0", "3 1 0", "3 - 1 - 0", "3,1,0", "[3, 1, 0]"])
def test_scoring_with_any_separator(text):
    assert read(f"scoring: {text}").scoring == (3, 1, 0)


@pytest.mark.parametrize("text", ["1-1/2-0", "1-0,5-0", "1, 0.5, 0", "1/½/0"])
def test_scoring_with_a_half(text):
    assert read(f"scoring: {text}").scoring == (1, 0.5, 0)


@pytest.mark.parametrize("word", ["no", "Off", "none"])
def test_acceleration_is_turned_off_in_any_usual_word(word):
    assert read(f"acceleration: {word}").acceleration == "none"
