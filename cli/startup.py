"""What a program does first, since start-up and exit are most of a small command's time."""

import atexit
import gc
import os
import sys
from importlib.util import find_spec, module_from_spec


def tune_process() -> None:
    """Call this before the imports that do the work. The library leaves its caller's alone."""
    # One thread is fast enough at every size, and leaves a core for the arbiter's own program.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # or Python would search all that it holds for cycles
    # Only `bs4.dammit` is used. The rest takes as long to import as NumPy.
    defer_package("bs4")


def collect_garbage_rarely() -> None:
    """For a process that ends soon. Modules and events are many small objects with few cycles."""
    gc.set_threshold(200_000)


def defer_package(name: str) -> None:
    """Let a package's modules be imported alone. Its `__init__` runs when a name in it is used."""
    spec = None if name in sys.modules else find_spec(name)
    if spec is None or (loader := spec.loader) is None:
        return
    package = sys.modules[name] = module_from_spec(spec)

    def load_whole(attribute: str) -> object:
        del package.__getattr__
        loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"] = load_whole
