"""From a CSV file to coefficients, beside pandas and statsmodels."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import lstsq
from benchmarks.report import Row, show
from lstsq.core.solution import Array
from lstsq.inputs.tables import table_from_cells

PREDICTORS = [f"x{number}" for number in range(1, 10)]
SMALL, MEDIUM, LARGE = 1_000, 100_000, 1_000_000


def write_table(path: Path, rows: int) -> None:
    """Ten columns with six decimals: about 95 MB at a million rows."""
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, len(PREDICTORS)))
    y = 2 + X @ np.linspace(-1, 1, len(PREDICTORS)) + random.normal(size=rows)
    np.savetxt(path, np.column_stack([X, y]), "%.6f", ",", header=",".join([*PREDICTORS, "y"]), comments="")


def ours(path: Path) -> Array:
    return lstsq.fit(lstsq.read_table(path), y="y", x=PREDICTORS).coefficients


def peer(path: Path) -> Array:
    # Imported here, so that the process whose memory is measured loads neither.
    import pandas as pd  # type: ignore[import-untyped]
    from statsmodels.regression.linear_model import OLS  # type: ignore[import-untyped]
    from statsmodels.tools import add_constant  # type: ignore[import-untyped]

    frame = pd.read_csv(path)
    return np.asarray(OLS(frame["y"], add_constant(frame[PREDICTORS])).fit().params)


def seconds(work: Callable[[], object], repeats: int) -> float:
    time.sleep(0.15)  # until the BLAS threads of the turn before have stopped spinning
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def race(path: Path) -> tuple[float, float]:
    """The best times of turns taken alternately, after a first run that checks that the answers agree."""
    np.testing.assert_allclose(ours(path), peer(path), rtol=1e-9, atol=1e-12)
    turns = [(seconds(lambda: ours(path), 1), seconds(lambda: peer(path), 1)) for _ in range(5)]
    return min(turn[0] for turn in turns), min(turn[1] for turn in turns)


def peak_megabytes(side: str, path: Path) -> float:
    command = [sys.executable, "-m", "benchmarks.fit", side, str(path)]
    return float(subprocess.run(command, capture_output=True, check=True, cwd=Path(__file__).parent.parent).stdout)


def run() -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        paths = {size: Path(folder, f"{size}.csv") for size in (SMALL, MEDIUM, LARGE)}
        times = {}
        for size, path in paths.items():
            write_table(path, size)
            mine, theirs = race(path)
            times[size] = mine
            target, met = (
                ("2× faster", 2 * mine <= theirs) if size == LARGE else ("≤ 100 ms behind", mine <= theirs + 0.1)
            )
            rows.append(
                Row(f"file to fit, {size:,} × 10", f"{mine * 1e3:.0f} ms", f"{theirs * 1e3:.0f} ms", target, met)
            )
        peaks = {size: peak_megabytes("ours", path) for size, path in paths.items()}
        memory, peer_memory = peaks[LARGE], peak_megabytes("peer", paths[LARGE])
        table = lstsq.read_table(paths[LARGE])
        lstsq.fit(table, y="y", x=PREDICTORS)
    # The file is gone by now, so the new model cannot have read it.
    refit = seconds(lambda: lstsq.fit(table, y="y", x=PREDICTORS[:2], degree=2), 3)
    growth = times[LARGE] / times[MEDIUM]
    # The peak for the smallest file is that of the interpreter and the libraries.
    memory_growth = (peaks[LARGE] - peaks[SMALL]) / (peaks[MEDIUM] - peaks[SMALL])
    points = [[f"{t / 4}", f"{t * t % 17 / 8}"] for t in range(30)]
    drag = seconds(lambda: lstsq.fit(table_from_cells(["t", "b"], points), y="b", x="t"), 200)
    return [
        *rows,
        Row(f"peak memory, {LARGE:,} × 10", f"{memory:.0f} MB", f"{peer_memory:.0f} MB", "≤ 1 GB", memory <= 1000),
        Row(
            f"file to fit, ten times the rows of {MEDIUM:,} × 10",
            f"{growth:.1f}× the time, {memory_growth:.1f}× the memory",
            "",
            "about 10×, at most 15×",
            max(growth, memory_growth) <= 15,
        ),
        Row(f"another model on {LARGE:,} rows", f"{refit * 1e3:.0f} ms", "", "≤ 1 s", refit <= 1),
        Row("exact line through 30 typed points", f"{drag * 1e3:.2f} ms", "", "≤ 1 ms", drag <= 1e-3),
    ]


def own_peak_megabytes() -> float:
    """On Linux, `getrusage` would also count the parent's memory at the time of the fork."""
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


if __name__ == "__main__":
    if sys.argv[1:]:
        {"ours": ours, "peer": peer}[sys.argv[1]](Path(sys.argv[2]))
        print(own_peak_megabytes())
    else:
        show(run())
