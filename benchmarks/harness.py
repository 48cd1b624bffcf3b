"""Imported first, this gives a benchmark one BLAS thread and the tests' builders."""

import os
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
