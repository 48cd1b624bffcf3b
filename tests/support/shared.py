"""Sample files: our own examples, and the public ones that lie beside the checkout."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus"
DATA = SHARED / "data"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is not there")

# The only sample that a reader may refuse: it gives a player 4 points after one game.
FAULTY_TRF = "echecs_trf26_team.trf"


def corpus_files(pattern):
    """The samples that match. They are listed, so that without them their tests show as skipped."""
    names = Path(__file__).with_name("corpus.txt").read_text(encoding="utf-8").splitlines()
    listed = {CORPUS / name for name in names if Path(name).match(pattern)}
    return sorted(listed | set(CORPUS.glob(pattern)))


def copy_example(name, target):
    """Copy an example, without what a daemon leaves there when somebody follows the README."""
    unwanted = shutil.ignore_patterns("out", ".pairwatch")
    return shutil.copytree(ROOT / "examples" / name, target, ignore=unwanted, dirs_exist_ok=True)


def example_files(name):
    return sorted(path for path in (ROOT / "examples" / name).iterdir() if path.is_file())
