"""The command lines. Their options take optional values, which no parser library expects."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pairwatch.core.errors import InputError

USAGE = """\
pairwatch-engine [-r] [SYSTEM] IN [-b] -p [OUT] [-l [LIST]]     pair the next round
pairwatch-engine [-r] [SYSTEM] IN [-b] -c [ROUND] [-l [LIST]]   check the rounds played
pairwatch-engine FOLDER FILE                                    pair into FOLDER/engine.man
SYSTEM is --dutch, --team, --burstein, --dubov or --fast."""

# The system that each flag asks for. To Lichess, --fast is any quick Swiss, FIDE's or not.
SYSTEM_FLAGS = {
    "--dutch": "dutch",
    "--team": "dutch",
    "--burstein": "burstein",
    "--dubov": "dubov",
    "--fast": "swiss",
}
_SWITCHES = (*SYSTEM_FLAGS, "-r", "--version", "-b", "-h", "--help")
_WITH_VALUE = ("-p", "-c", "-l")


class Call(NamedTuple):
    input: Path | None = None
    output: Path | None = None  # unset: standard output
    checklist: Path | None = None
    checks: bool = False
    round: int | None = None  # the only one to check
    system_flag: str = ""
    from_vega: bool = False
    baku: bool = False
    shows_version: bool = False
    shows_usage: bool = False


def parse(arguments: Sequence[str]) -> Call:
    options, files = _split(arguments)
    version = "-r" in options or "--version" in options
    if not files and not options.keys() & _WITH_VALUE:
        usage = not version or "-h" in options or "--help" in options
        return Call(shows_version=True, shows_usage=usage)
    if len(files) == 2 and not options:
        return _vega_call(*map(Path, files))
    flags = [flag for flag in SYSTEM_FLAGS if flag in options]
    if len(files) != 1 or len(flags) > 1 or ("-p" in options) == ("-c" in options):
        raise _wrong("Give one input file, one of -p and -c, and at most one system.")
    path, number = Path(files[0]), options.get("-c", "")
    if number and not (number.isascii() and number.isdecimal() and 0 < len(number.lstrip("0")) < 4):
        raise _wrong(f'-c takes a round number, not "{number}".')
    checklist = Path(options.get("-l") or path.parent / f"{path.stem}.list")
    return Call(
        input=path,
        output=Path(options["-p"]) if options.get("-p") else None,
        checklist=checklist if "-l" in options else None,
        checks="-c" in options,
        round=int(number) if number else None,
        system_flag="".join(flags),
        baku="-b" in options,
        shows_version=version,
    )


def _split(arguments: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    options: dict[str, str] = {}
    files, previous = [], ""
    for word in arguments:
        if word in (*_SWITCHES, *_WITH_VALUE):
            options[word] = ""
        elif word == "-g":
            raise _wrong("Random tournaments (-g) are not made here: see pairwatch simulate.")
        elif word.startswith("-"):
            raise _wrong(f'"{word}" is not an option.')
        elif previous in _WITH_VALUE:
            options[previous] = word
        else:
            files.append(word)
        previous = word
    return options, files


def _vega_call(folder: Path, file: Path) -> Call:
    if not folder.is_dir():
        raise _wrong(f'"{folder}" is not a folder, and neither -p nor -c is given.')
    path = file if file.exists() and not (folder / file).exists() else folder / file
    return Call(input=path, output=folder / "engine.man", from_vega=True)


def _wrong(message: str) -> InputError:
    return InputError(message, f"The command lines are:\n{USAGE}")
