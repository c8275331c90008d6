"""Streamlit's HTML page with the first frame in it. The picture needs none of Streamlit's code, which follows it."""

import re
from functools import cache
from html import escape

from starlette.requests import HTTPConnection

from lstsq.core.messages import message
from lstsq.inputs.requests import Request
from lstsq.views import frames
from lstsq.web import opening, workers
from lstsq.web.assets import ASSET_ROOT, own_files, package_folder

FIRST_FONTS = ("Main-Regular", "Math-Italic")
_STREAMLIT_SCRIPT = re.compile(r'<script type="module" crossorigin src="([^"]+)"></script>')
# The page reports a lost connection itself, so Streamlit is to open no dialog over the lecture. Nor is there any use
# for its icon font, which would be a third of all that a visitor fetches.
_START = """<script type="module">
import { start } from "./%(assets)smain.js";
window.__streamlit = { BACKEND_BASE_URL: new URL("./", location.href).href, HOST_CONFIG: { blockErrorDialogs: true } };
for (const sheet of document.styleSheets) {
  const icons = [...sheet.cssRules].findIndex((rule) => /^@font-face.*Material Symbols/s.test(rule.cssText));
  if (icons >= 0) sheet.deleteRule(icons);
}
start(JSON.parse(document.getElementById("lstsq-briefing").text), () => import("%(streamlit)s"));
</script>"""


@cache
def _template() -> tuple[bytes, bytes]:
    """What comes before the briefing, and what after."""
    page = (package_folder("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    before, streamlit, after = _STREAMLIT_SCRIPT.split(page)
    head = before + after.partition("</head>")[0]
    head = head.replace("<title>Streamlit</title>", f"<title>{escape(message('en', 'shell.title'))}</title>")
    # All at once: a browser would discover the modules one round trip after another.
    links = [
        f'<link rel="modulepreload" href="./{ASSET_ROOT()}{name}">' for name in own_files() if name.endswith(".js")
    ]
    links += [
        f'<link rel="preload" as="font" crossorigin href="./{ASSET_ROOT()}fonts/KaTeX_{font}.woff2">'
        for font in FIRST_FONTS
    ]
    # In the body, so that it comes after the styles that Streamlit adds to the head as it runs.
    style = f'<link id="lstsq-style" rel="stylesheet" href="./{ASSET_ROOT()}style.css">'
    body = f'<body>{style}<div id="root"></div><script id="lstsq-briefing" type="application/json">'
    start = _START % {"assets": ASSET_ROOT(), "streamlit": streamlit}
    return f"{head}{''.join(links)}</head>{body}".encode(), f"</script>{start}</body></html>".encode()


async def index_page(page: str, visitor: HTTPConnection) -> bytes:
    query = visitor.scope["query_string"].decode(errors="replace")
    state = frames.link_state(query, visitor.headers.get("accept-language", "")[:2].lower())
    reply = await workers.Asker().respond(Request(0, page, state))
    before, after = _template()
    # Only "<" can end a script element or hide its end, and in JSON it stands only inside strings.
    return before + opening.briefing(page, state, reply).replace(b"<", rb"\u003c") + after
