"""Streamlit's HTML page, with our title and with everything that the first picture needs asked for at once."""

import re
from functools import cache
from html import escape

from lstsq.core.messages import message
from lstsq.web.assets import ASSET_ROOT, Asset, catalogue, own_files, package_folder

FIRST_FONTS = ("Main-Regular", "Math-Italic")
# Runs before Streamlit does. The page reports a lost connection itself, with no dialog over the lecture, and it
# has no use for Streamlit's icon font, which is a third of all that a visitor would fetch.
_SETTINGS = """<script>
window.__streamlit = { BACKEND_BASE_URL: new URL("./", location.href).href, HOST_CONFIG: { blockErrorDialogs: true } };
for (const sheet of document.styleSheets) {
  const icons = [...sheet.cssRules].findIndex((rule) => /^@font-face.*Material Symbols/s.test(rule.cssText));
  if (icons >= 0) sheet.deleteRule(icons);
}
</script>"""
_STATIC_IMPORT = re.compile(r'(?:from|import)"\./([^"]+\.js)"')


def first_scripts() -> list[str]:
    """The modules that a browser would otherwise discover one round trip after another."""
    ours = [ASSET_ROOT() + name for name in own_files() if name.endswith(".js")]
    host = next(url for url in catalogue() if url.startswith("static/js/BidiComponent."))
    return [*ours, *sorted(_with_imports(host))]


def _with_imports(url: str) -> set[str]:
    """One of Streamlit's modules and all that it imports, but for the main bundle, which the page names already."""
    names = _STATIC_IMPORT.findall(catalogue()[url].read().decode())
    return {url}.union(*(_with_imports(f"static/js/{name}") for name in names if not name.startswith("index.")))


def _html() -> bytes:
    head = [f'<link rel="modulepreload" href="./{url}">' for url in first_scripts()]
    head += [
        f'<link rel="preload" as="font" crossorigin href="./{ASSET_ROOT()}fonts/KaTeX_{font}.woff2">'
        for font in FIRST_FONTS
    ]
    # In the body, so that it comes after the styles that Streamlit adds to the head as it runs.
    style = f'<link id="lstsq-style" rel="stylesheet" href="./{ASSET_ROOT()}style.css">'
    page = (package_folder("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    page = page.replace("<title>Streamlit</title>", f"<title>{escape(message('en', 'shell.title'))}</title>")
    page = page.replace("</head>", "".join(head) + _SETTINGS + "</head>")
    return page.replace("<body>", f"<body>{style}").encode()


@cache
def index_page() -> Asset:
    return Asset(".html", _html)
