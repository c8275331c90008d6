"""`lstsq.solve` beside NumPy, SciPy and SymPy, and the cost of importing it."""

import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import scipy.linalg
import sympy  # type: ignore[import-untyped]

import lstsq
from benchmarks.report import Row, show
from lstsq.core.solution import Array

RANDOM = np.random.default_rng(0)


def best_time(work: Callable[[], object], seconds: float = 0.5) -> float:
    """The quickest of at least two runs."""
    # NumPy and SciPy each bring a pool of BLAS threads, which spin for a while after work and slow the other's.
    time.sleep(0.15)
    times: list[float] = []
    while len(times) < 2 or sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


def by_numpy(A: Array, b: Array) -> tuple[Array, Array]:
    x = np.asarray(np.linalg.lstsq(A, b)[0], dtype=np.float64)
    return x, b - A @ x


def by_gelsy(A: Array, b: Array) -> tuple[Array, Array]:
    x = scipy.linalg.lstsq(A, b, lapack_driver="gelsy", check_finite=False)[0]
    return x, b - A @ x


def race(A: Array, b: Array) -> tuple[float, float, str]:
    """Our time, and the time and name of the faster peer."""
    peers = [(best_time(partial(peer, A, b)), name) for peer, name in ((by_numpy, "NumPy"), (by_gelsy, "gelsy"))]
    return best_time(partial(lstsq.solve, A, b)), *min(peers)


def well_conditioned(m: int, n: int, target: int) -> Row:
    # Whole numbers, and rows in pairs whose errors cancel: the true x is known exactly, though b is not in Col A.
    half = RANDOM.integers(-1000, 1000, (m // 2, n)).astype(float)
    truth, errors = RANDOM.integers(1, 1000, n), RANDOM.integers(-(10**5), 10**5, m // 2)
    A, b = np.vstack([half, half]), np.concatenate([half @ truth + errors, half @ truth - errors])
    error, *peer_errors = (
        np.linalg.norm(x - truth) / np.linalg.norm(truth)
        for x in (lstsq.solve(A, b).x, by_numpy(A, b)[0], by_gelsy(A, b)[0])
    )
    ours, peer, name = race(A, b)
    return Row(
        f"solve, floats, {m:,}×{n}",
        f"{ms(ours)} ({peer / ours:.1f}× faster), error {error:.0e}",
        f"{name} {ms(peer)}, best error {min(peer_errors):.0e}",
        f"{target}× faster, as accurate",
        bool(peer / ours >= target and error <= min(peer_errors)),
    )


def hard(kind: str, m: int, n: int, rank: int, condition: float) -> Row:
    rotation = np.linalg.qr(RANDOM.normal(size=(min(m, n), rank)))[0]
    A = RANDOM.normal(size=(max(m, n), rank)) * np.geomspace(1, 1 / condition, rank) @ rotation.T
    A, b = np.ascontiguousarray(A if m >= n else A.T), RANDOM.normal(size=m)
    found = lstsq.solve(A, b).rank
    ours, peer, name = race(A, b)
    return Row(
        f"solve, {kind}, {m:,}×{n:,}",
        f"{ms(ours)} ({ours / peer:.2f}× the time), rank {found}",
        f"{name} {ms(peer)}",
        f"at most 1.5× the time, rank {rank}",
        ours <= 1.5 * peer and found == rank,
    )


def exact(m: int, n: int) -> Row:
    """Medians over fresh problems, as SymPy remembers the ones it has seen."""
    times, agree = [], True
    for _ in range(9):
        A, b = RANDOM.integers(-9, 10, (m, n)).tolist(), RANDOM.integers(-9, 10, m).tolist()
        theirs = sympy.Matrix(A), sympy.Matrix(b)
        start = time.perf_counter()
        answer = lstsq.solve(A, b).exact
        x = answer.x if answer else ()
        middle = time.perf_counter()
        their_x = theirs[0].solve_least_squares(theirs[1])
        times.append((middle - start, time.perf_counter() - middle))
        agree &= list(x) == list(their_x)
    ours, peer = np.median(times, axis=0)
    return Row(
        f"solve, exact, {m}×{n}",
        f"{ms(ours)} ({peer / ours:.0f}× faster)",
        f"SymPy {ms(peer)}",
        "30× faster, the same x",
        bool(peer / ours >= 30 and agree),
    )


def first_solve() -> Row:
    def fresh(code: str) -> float:
        timed = f"import time; start = time.perf_counter(); {code}; print(time.perf_counter() - start)"
        return float(subprocess.check_output([sys.executable, "-c", timed], cwd=Path(__file__).parent.parent))

    ours_code = "import lstsq; lstsq.solve([[1, 0], [1, 1], [1, 2]], [6, 0, 0])"
    ours, peer = np.min([(fresh(ours_code), fresh("import numpy")) for _ in range(7)], axis=0)
    return Row(
        "import lstsq and a first solve",
        f"{ms(ours)} ({ours / peer:.2f}×)",
        f"import numpy {ms(peer)}",
        "at most 2×",
        bool(ours <= 2 * peer),
    )


def growth(kind: str, rows: int, dtype: type) -> Row:
    def cost(m: int) -> tuple[float, int]:
        A: Array = RANDOM.integers(-99, 100, (m, 10)).astype(dtype)
        b: Array = RANDOM.integers(-99, 100, m).astype(dtype)
        tracemalloc.start()
        lstsq.solve(A, b)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return best_time(partial(lstsq.solve, A, b)), peak

    (small_time, small_peak), (large_time, large_peak) = cost(rows), cost(10 * rows)
    return Row(
        f"solve, {kind}, ten times the rows of {rows:,}×10",
        f"{large_time / small_time:.1f}× the time, {large_peak / small_peak:.1f}× the memory",
        f"itself: {ms(small_time)}, {small_peak / 1e6:.1f} MB",
        "about 10×, at most 15×",
        large_time <= 15 * small_time and large_peak <= 15 * small_peak,
    )


def measurements() -> Iterator[Row]:
    yield well_conditioned(10_000, 10, 2)
    yield well_conditioned(100_000, 30, 2)
    yield well_conditioned(1_000_000, 10, 3)
    yield well_conditioned(200_000, 100, 3)
    yield hard("ill-conditioned", 1_000_000, 10, 10, 1e10)
    yield hard("ill-conditioned", 50_000, 100, 100, 1e10)
    yield hard("rank-deficient", 1_000_000, 10, 7, 10)
    yield hard("rank-deficient", 50_000, 100, 60, 10)
    yield hard("rank-deficient", 2_000, 1_000, 500, 10)
    yield hard("wide", 100, 50_000, 100, 10)
    yield hard("wide and rank-deficient", 100, 50_000, 60, 10)
    yield exact(12, 8)
    yield exact(40, 12)
    yield exact(100, 10)
    yield first_solve()
    yield growth("floats", 500_000, float)
    yield growth("exact", 1_000, int)


def run() -> list[Row]:
    return list(measurements())


if __name__ == "__main__":
    show(measurements())
