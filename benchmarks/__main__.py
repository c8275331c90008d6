"""`python -m benchmarks [name ...]` runs the named benchmarks, or all, and prints one table."""

import argparse
import subprocess
import sys

from benchmarks.report import show

NAMES = ("solve", "fit", "explorer", "pages", "load")


def print_rows(name: str) -> bool:
    """In a fresh process, so that no benchmark inherits another's imports, caches or thread settings."""
    with subprocess.Popen([sys.executable, "-m", f"benchmarks.{name}"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        for line in process.stdout:
            if not line.startswith(("| work |", "|---")):
                print(line, end="", flush=True)
    return process.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of: {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")
    show([])
    if failed := [name for name in names if not print_rows(name)]:
        sys.exit(f"did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
