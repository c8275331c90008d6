"""The client's files, by the names under which every host serves them."""

import base64
import hashlib
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

from lstsq.views.typeset import palette

CLIENT = Path(__file__).parents[1] / "client"
PLOTLY = "plotly.min.js"
STYLE = "style.css"
SERVED = (".js", ".woff2", ".txt")


@cache
def client_files() -> dict[str, bytes]:
    """As they were at start-up, so that what is served always matches its digest. The style sheets become one."""
    paths = sorted(CLIENT.rglob("*.*"), key=lambda path: (path.name != "base.css", path))
    sheets = [path.read_bytes() for path in paths if path.suffix == ".css"]
    found = {path.relative_to(CLIENT).as_posix(): path.read_bytes() for path in paths if path.suffix in SERVED}
    return found | {STYLE: b"\n".join([palette.stylesheet().encode(), *sheets])}


def scripts() -> list[str]:
    return [name for name in client_files() if name.endswith(".js")]


def plotly_script() -> bytes:
    from plotly.offline import get_plotlyjs

    script: str = get_plotlyjs()
    return script.encode()


@cache
def digest() -> str:
    """Changes with any of the files."""
    return hashlib.sha256(repr((client_files(), version("plotly"))).encode()).hexdigest()[:12]


@cache
def as_texts() -> dict[str, str]:
    """The scripts, and the style sheet with its fonts inside, for a host that can serve no file."""

    def embed(font: re.Match[str]) -> str:
        return "data:font/woff2;base64," + base64.b64encode(client_files()[font[0]]).decode()

    style = re.sub(r"fonts/[\w-]+\.woff2", embed, client_files()[STYLE].decode())
    return {name: client_files()[name].decode() for name in scripts()} | {STYLE: style}
