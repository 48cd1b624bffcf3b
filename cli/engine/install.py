"""Put our engine in the place of a host's bbpPairings, and put the original back."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pairwatch.core.errors import FileAccessError, InputError
from pairwatch.job.files import accessing, digest_of, remove, write_atomically

KEPT_SUFFIX = ".before-pairwatch"
_RECORD = "pairwatch-engine.json"
_TRIAL = "pairwatch-trial.exe"  # Windows runs a program only under this ending
_TRIAL_SECONDS = 120  # a virus scanner reads every new library first


@dataclass
class Record:
    """What was added to one folder. It tells our engine from one that the host put there since."""

    version: int = 1
    digests: list[str] = field(default_factory=list)
    libraries: str = ""


def install(host: Path) -> Iterator[str]:
    """Replace each bbpPairings under a folder, or the one program named. Says what was done."""
    engines = _engines(host)
    if not engines:
        raise InputError(
            "This is neither a bbpPairings program nor a folder that has one.",
            "Give the folder in which the host is installed, or the engine's own file.",
            str(host),
        )
    for engine in engines:
        with accessing(engine, "replaced"):
            _install(engine)
        yield f"pairwatch now answers as {engine}. The original is kept as {_kept(engine).name}."


def restore(host: Path) -> Iterator[str]:
    """Undo `install`. An engine that the host has put there since then stays."""
    engines = [engine for engine in _engines(host) if _kept(engine).exists()]
    if not engines:
        yield f"pairwatch's engine is not installed in {host}. Nothing was changed."
    for engine in engines:
        with accessing(engine, "restored"):
            updated = _is_hosts(engine)
            if updated:
                remove(_kept(engine))
            else:
                _kept(engine).replace(engine)
            _tidy(engine.parent)
        yield (
            f"The host has replaced {engine} since, so that engine stays."
            if updated
            else f"The original {engine} is back."
        )


def _engines(host: Path) -> list[Path]:
    if host.is_file() or _kept(host).is_file():
        files = [host]
    else:
        with accessing(host, "read"):
            host.stat()
            files = [path for path in host.rglob("*") if _is_engine(path) and path.is_file()]
    return sorted({_original(path) for path in files if _is_engine(path)})


def _is_engine(path: Path) -> bool:
    own = _original(path)
    return own.name.lower().startswith("bbppairings") and own.suffix.lower() in ("", ".exe")


def _original(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(KEPT_SUFFIX))


def _kept(engine: Path) -> Path:
    return engine.parent / (engine.name + KEPT_SUFFIX)


def _install(engine: Path) -> None:
    """Put our engine in the place of one of the host's.

    The record is written first and the programs are exchanged last, so a crash can be undone.
    """
    folder, program = engine.parent, _own_program()
    if engine.exists() and engine.samefile(program):
        raise InputError("This is pairwatch's own engine.", "Give the host's.", str(engine))
    hosts, record = _is_hosts(engine), _record(folder)
    libraries = Path(sys._MEIPASS) if hasattr(sys, "_MEIPASS") else None
    if libraries and libraries.name != record.libraries and (folder / libraries.name).exists():
        raise InputError(
            "The engine's libraries need this name, and it is taken.",
            "Move that folder away.",
            str(folder / libraries.name),
        )
    digests = sorted({*record.digests, digest_of(program.read_bytes())})
    name = libraries.name if libraries else record.libraries
    write_atomically(folder / _RECORD, json.dumps(asdict(Record(1, digests, name))).encode())
    try:
        if libraries:
            _remove_libraries(folder, record)
            shutil.copytree(libraries, folder / name)
        shutil.copy(program, folder / _TRIAL)
        _require_starts(folder / _TRIAL)
        if hosts:
            engine.replace(_kept(engine))
        (folder / _TRIAL).replace(engine)
    except BaseException:
        # Half of the libraries may be gone, so the host gets its own engine back.
        if _kept(engine).exists() and not _is_hosts(engine):
            _kept(engine).replace(engine)
        _tidy(folder)
        raise


def _is_hosts(engine: Path) -> bool:
    """Whether the program now under this name is the host's own."""
    if not engine.exists():
        return False
    if not _kept(engine).exists():
        return True
    digest, known = digest_of(engine.read_bytes()), _record(engine.parent).digests
    if known:
        return digest not in known
    if digest == digest_of(_own_program().read_bytes()):
        return False
    raise InputError(
        f"{_RECORD} is gone, so it is not known whether this is the host's engine or ours.",
        f"Delete it if {_kept(engine).name} is the host's. Otherwise delete that one.",
        str(engine),
    )


def _own_program() -> Path:
    folders = (Path(sys.executable).parent, sysconfig.get_path("scripts"), Path(sys.argv[0]).parent)
    name = "pairwatch-engine" + ".exe" * (os.name == "nt")
    for path in (Path(folder, name) for folder in folders):
        if path.is_file():
            return path
    raise FileAccessError(f"{name} is not beside pairwatch.", "Install pairwatch again.")


def _require_starts(program: Path) -> None:
    try:
        ran = subprocess.run(
            [program.absolute(), "-r"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TRIAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        ran = None
    if not (ran and ran.stdout.startswith(b"pairwatch-engine")):
        raise FileAccessError(
            "pairwatch's engine does not start from this folder, so the host keeps its own.",
            "Check whether a virus scanner blocks it.",
            str(program.parent),
        )


def _record(folder: Path) -> Record:
    try:
        return Record(**json.loads((folder / _RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return Record()


def _remove_libraries(folder: Path, record: Record) -> None:
    for path in list(folder.iterdir()):
        if path.name == record.libraries:
            shutil.rmtree(path)


def _tidy(folder: Path) -> None:
    """Remove what was added to a folder, once none of its engines is ours."""
    remove(folder / _TRIAL)
    if not any(folder.glob(f"*{KEPT_SUFFIX}")):
        _remove_libraries(folder, _record(folder))
        remove(folder / _RECORD)
