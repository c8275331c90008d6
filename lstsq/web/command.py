"""The `lstsq` command."""

import argparse
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

USUAL_PORTS = range(8501, 8601)
EVERY_INTERFACE = ("0.0.0.0", "::")
NOWHERE = ("192.0.2.1", 9)  # reserved for examples


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="lstsq", description="Serve the Least Squares Explorer.")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free port from 8501")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: this computer only; 0.0.0.0 admits the network"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)
    try:
        port = free_port(options.host, USUAL_PORTS if options.port is None else [options.port])
    except (OSError, OverflowError) as error:
        sys.exit(f"lstsq: cannot listen on {options.host}, port {options.port or USUAL_PORTS[0]}: {error}")
    host = reachable(options.host)
    if not options.no_browser:
        threading.Thread(target=open_when_up, args=(host, port), daemon=True).start()
    # Without an address for browsers, Streamlit would ask an outside service for this machine's.
    settings = [f"--server.address={options.host}", f"--server.port={port}", f"--browser.serverAddress={host}"]
    sys.argv = ["streamlit", "run", str(app_script()), "--server.headless=true", *settings]
    distribution("streamlit").entry_points["streamlit"].load()()


def app_script() -> Path:
    """A wheel carries app.py inside the package; a checkout has it beside the package."""
    package = Path(__file__).resolve().parent.parent
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent) / "app.py"


def free_port(host: str, ports: Sequence[int]) -> int:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        # As the server will bind: a port just given up is free. On Windows the option would admit one in use too.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
        try:
            probe.bind((host, ports[0]))
        except OSError:
            if len(ports) == 1:
                raise
            return free_port(host, ports[1:])
        return int(probe.getsockname()[1])


def reachable(host: str) -> str:
    """For every interface, the address that phones can reach, since shared links repeat the one in use."""
    if host not in EVERY_INTERFACE:
        return host
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Choosing a route sends nothing.
        return "localhost" if probe.connect_ex(NOWHERE) else str(probe.getsockname()[0])


def open_when_up(host: str, port: int) -> None:
    while True:
        try:
            socket.create_connection((host, port)).close()
            break
        except OSError:
            time.sleep(0.02)
    webbrowser.open(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")


if __name__ == "__main__":
    main()
