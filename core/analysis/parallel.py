"""Run a seeded experiment in batches, on every core when that pays."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any, TypeVar

from numpy.random import SeedSequence

Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # runs done, runs in all

_POOL_PAYS_FROM = 3.0  # seconds of work left; a new process needs about one to load the numerics
_MOST_WORKERS = 8
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

_work: Callable[[SeedSequence, int], Any]  # in a worker process


def map_batches(
    work: Callable[[SeedSequence, int], Result],
    runs: int,
    batch_size: int,
    seed: int,
    progress: Progress | None = None,
    workers: int | None = None,
) -> list[Result]:
    """Call `work(seeds, size)` for each batch of the runs, and return the results in order.

    A batch's seeds depend only on `seed` and its place, so the number of workers never changes a
    result. Left to choose, this starts processes only once the batches prove slow. `work` is
    then pickled, once for each process, so it can remember things from batch to batch.
    """
    sizes = [min(batch_size, runs - start) for start in range(0, runs, batch_size)]
    results = []
    for result in _results(work, SeedSequence(seed).spawn(len(sizes)), sizes, workers):
        results.append(result)
        if progress:
            progress(min(runs, len(results) * batch_size), runs)
    return results


def _results(
    work: Callable[[SeedSequence, int], Result],
    seeds: Sequence[SeedSequence],
    sizes: Sequence[int],
    workers: int | None,
) -> Iterator[Result]:
    cores = workers or min(os.cpu_count() or 1, _MOST_WORKERS)
    seconds_each = float("inf") if workers else 0.0
    for done, size in enumerate(sizes):
        left = len(sizes) - done
        if min(cores, left) > 1 and seconds_each * left > _POOL_PAYS_FROM:
            with _pool(min(cores, left), work) as pool:
                yield from pool.map(_run_batch, seeds[done:], sizes[done:])
            return
        start = time.perf_counter()
        yield work(seeds[done], size)
        seconds_each = time.perf_counter() - start


@contextmanager
def _pool(
    workers: int, work: Callable[[SeedSequence, int], Result]
) -> Iterator[ProcessPoolExecutor]:
    """Fresh processes, as on Windows, of one thread each so that they do not fight for cores."""
    unset = [name for name in _THREAD_LIMITS if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _init_worker, (work,))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        for name in unset:
            del os.environ[name]


def _init_worker(work: Callable[[SeedSequence, int], Result]) -> None:
    global _work
    _work = work


def _run_batch(seeds: SeedSequence, size: int) -> Any:
    return _work(seeds, size)
