"""What every benchmark returns, and the table it is printed in."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str
    target: str
    met: bool


def show(rows: Iterable[Row]) -> None:
    print("| work | ours | peer, in the same run | target | met |\n|---|---|---|---|---|")
    for row in rows:
        print(f"| {row.work} | {row.ours} | {row.peer} | {row.target} | {'yes' if row.met else 'NO'} |", flush=True)
