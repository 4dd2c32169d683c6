"""Clocks for the benchmarks."""

import statistics
import time
from collections.abc import Callable, Sequence

from assistant.cluedo import findings


def timed(work: Callable[[], object]) -> float:
    """Seconds, with no count remembered from an earlier run."""
    findings._count.cache_clear()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(seconds: Sequence[float]) -> str:
    return f"median {statistics.median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.0f} ms (n={len(seconds)})"
