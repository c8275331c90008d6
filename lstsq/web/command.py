"""The `lstsq` command."""

import argparse
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

USUAL_PORTS = range(8501, 8601)
EVERY_INTERFACE = ("0.0.0.0", "::")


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
    threading.Thread(target=announce, args=(options.host, port, not options.no_browser), daemon=True).start()

    from streamlit.web import cli  # Slow to import, so not before the arguments are known to be good.

    # The welcome message is ours because Streamlit's asks an outside service for this machine's address.
    settings = [f"--server.address={options.host}", f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    cli.main(["run", str(app_script()), "--server.headless=true", *settings], prog_name="streamlit")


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


def page_url(host: str, port: int) -> str:
    """For every interface, the address that phones can reach, since shared links repeat the one in use."""
    if host in EVERY_INTERFACE:
        from streamlit import net_util

        host = net_util.get_internal_ip() or "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def announce(host: str, port: int, open_browser: bool) -> None:
    while True:
        try:
            socket.create_connection(("localhost" if host in EVERY_INTERFACE else host, port)).close()
            break
        except OSError:
            time.sleep(0.02)
    url = page_url(host, port)
    print(f"Least Squares Explorer is at {url} (Ctrl+C stops it)", flush=True)
    if open_browser:
        webbrowser.open(url)


if __name__ == "__main__":
    main()
