"""The files that a browser fetches, each read and compressed once."""

import gzip
import hashlib
import threading
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from lstsq.views.typeset import palette

COMPONENTS = Path(__file__).parents[1] / "client"
FONTS = ("Main-Regular", "Main-Bold", "Math-Italic", "Math-BoldItalic", "AMS-Regular")
# Not the mimetypes module: on Windows it follows the registry, which often calls JavaScript plain text.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class Asset:
    def __init__(self, suffix: str, read: Callable[[], bytes]) -> None:
        self.media_type = MEDIA_TYPES.get(suffix, "application/octet-stream")
        self.read = read
        self.gzipped: bytes | None = None
        self._lock = threading.Lock()

    def compress(self) -> bytes:
        with self._lock:
            if self.gzipped is None:
                self.gzipped = gzip.compress(self.read(), compresslevel=6, mtime=0)
            return self.gzipped


def package_folder(name: str) -> Path:
    """Where a package is installed, found without paying for its import."""
    spec = find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent


def files_under(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.*")) if path.is_file()}


@cache
def own_files() -> dict[str, bytes]:
    """The components as they were at start-up, so that what is served always matches its hash."""
    files = {name: path.read_bytes() for name, path in files_under(COMPONENTS).items()}
    sheets = [name for name in files if name.startswith("styles/")]
    sheets.sort(key=lambda name: name != "styles/base.css")
    return files | {"style.css": b"\n".join([palette.stylesheet().encode(), *(files[name] for name in sheets)])}


@cache
def ASSET_ROOT() -> str:
    """The folder of our files, relative to the page. Its name changes with their content, so they never go stale."""
    digest = hashlib.sha256(repr((own_files(), version("plotly"), version("streamlit"))).encode())
    return f"lstsq/assets/{digest.hexdigest()[:12]}/"


@cache
def catalogue() -> dict[str, Asset]:
    """Every file that never changes, ours and Streamlit's, by its URL relative to the page."""
    streamlit = package_folder("streamlit") / "static" / "static"
    paths = {f"static/{name}": path for name, path in files_under(streamlit).items() if path.suffix in MEDIA_TYPES}
    paths[f"{ASSET_ROOT()}plotly.min.js"] = package_folder("plotly") / "package_data" / "plotly.min.js"
    for font in FONTS:
        paths[f"{ASSET_ROOT()}fonts/KaTeX_{font}.woff2"] = next(streamlit.glob(f"media/KaTeX_{font}.*.woff2"))
    return {url: Asset(path.suffix, path.read_bytes) for url, path in paths.items()} | {
        ASSET_ROOT() + name: Asset(Path(name).suffix, content.__bytes__) for name, content in own_files().items()
    }
