"""Sample files: our own examples, and the public ones that lie beside the checkout."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus"
DATA = SHARED / "data"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is not there")


def copy_example(name, target):
    """Copy an example, without what a daemon leaves there when somebody follows the README."""
    unwanted = shutil.ignore_patterns("out", ".pairwatch")
    return shutil.copytree(ROOT / "examples" / name, target, ignore=unwanted, dirs_exist_ok=True)


def example_files(name):
    return sorted(path for path in (ROOT / "examples" / name).iterdir() if path.is_file())
