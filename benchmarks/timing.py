"""Clocks for the benchmarks."""

import multiprocessing
import statistics
import time
from collections.abc import Callable, Sequence

from assistant.cluedo.solve import findings


def timed(work: Callable[[], object]) -> float:
    """Seconds, with no count remembered from an earlier run."""
    findings.forget_the_positions()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(seconds: Sequence[float]) -> str:
    return f"median {statistics.median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.0f} ms (n={len(seconds)})"


def in_own_process(work: Callable[[], object]) -> str:
    """The result, and the peak memory of a fresh process that is capped at 1 GB. Linux only."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_capped, [work])


def _capped(work: Callable[[], object]) -> str:
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    return f"{work()}; peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"
