"""What a program does first, since start-up and exit are most of a small command's time."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, cast

# One module is used of each, and the rest takes at least as long to import as NumPy.
# The values name a module to try first for a name that is asked of the package itself.
_DEFERRED = {"bs4": "", "scipy.special": "._ufuncs", "scipy.stats": ""}


def tune_process() -> None:
    # One thread is fast enough at every size, and leaves a core for the arbiter's own program.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Modules and events are many small objects, with few cycles among them to search for.
    gc.set_threshold(20_000, 10, 2)


def tune_for_a_short_run() -> None:
    """For a process that ends soon. Call it before the imports that do the work."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # or Python makes one more search as it exits
    if _DeferringFinder not in sys.meta_path:
        sys.meta_path.insert(0, _DeferringFinder)


class _DeferringFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _DEFERRED else None
        if spec is None or spec.loader is None:
            return None
        spec.loader = cast(Any, _DeferringLoader(spec.loader))
        return spec


class _DeferringLoader:
    """Lets a package's modules be imported alone. Its `__init__` runs when a name in it is used.

    `importlib.util.LazyLoader` would run it as soon as any of the modules is imported.
    """

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, package: Any) -> None:
        def look_up(name: str) -> object:
            with suppress(ImportError, AttributeError):
                if name.startswith("_"):  # as in "from . import _module"
                    return import_module(f".{name}", package.__name__)
                if part := _DEFERRED[package.__name__]:
                    return getattr(import_module(part, package.__name__), name)
            del package.__getattr__
            self._loader.exec_module(package)
            return getattr(package, name)

        package.__loader__ = package.__spec__.loader = self._loader
        package.__getattr__ = look_up
