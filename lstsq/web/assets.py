"""The client's files, by the names under which every host serves them."""

import base64
import hashlib
import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

from lstsq.views.typeset import palette
from lstsq.web.linking import link

CLIENT = Path(__file__).resolve().parents[1] / "client"
PLOTLY = "plotly.min.js"
STYLE = "style.css"
SCRIPT = "client.js"


@cache
def client_files() -> dict[str, bytes]:
    """As they were at start-up, so that what is served always matches its digest."""
    sheets = sorted((CLIENT / "styles").iterdir(), key=lambda path: (path.name != "base.css", path))
    style = b"\n".join([palette.stylesheet().encode(), *(path.read_bytes() for path in sheets)])
    script = f"window.lstsqClient = {link(CLIENT / 'streamlit' / 'main.js')};"
    fonts = {f"fonts/{path.name}": path.read_bytes() for path in sorted((CLIENT / "fonts").iterdir())}
    return fonts | {STYLE: style, SCRIPT: script.encode()}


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
    """The script, and the style sheet with its fonts inside, for a host that can serve no file."""

    def embed(font: re.Match[str]) -> str:
        return "data:font/woff2;base64," + base64.b64encode(client_files()[font[0]]).decode()

    style = re.sub(r"fonts/[\w-]+\.woff2", embed, client_files()[STYLE].decode())
    return {SCRIPT: client_files()[SCRIPT].decode(), STYLE: style}
