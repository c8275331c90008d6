"""Adds the first frame to the page that Streamlit sends, so that the picture need not wait for Streamlit's scripts."""

from functools import cache

from starlette.requests import HTTPConnection

from lstsq.inputs.requests import Request
from lstsq.views import frames
from lstsq.web import assets
from lstsq.web.linking import link
from lstsq.web.streamlit import opening
from lstsq.web.streamlit.jobs import dispatch

FIRST_FONTS = ("LstsqSans-Upright", "KaTeX_Main-Regular", "KaTeX_Math-Italic")


@cache
def _loading() -> bytes:
    folder = f"./{opening.asset_folder()}"
    tags = [
        f'<link rel="stylesheet" href="{folder}{assets.STYLE}">',
        *(f'<link rel="preload" as="font" crossorigin href="{folder}fonts/{font}.woff2">' for font in FIRST_FONTS),
        f'<script src="{folder}{assets.SCRIPT}"></script>',
        f'<script>{link(opening.LOADER)}.headStart(JSON.parse(document.getElementById("lstsq-briefing").text))</script>',
    ]
    return "".join(tags).encode()


async def add_to(html: bytes, page: str, visitor: HTTPConnection) -> bytes:
    """A page with no end of its body stays as it is, and the component brings the picture."""
    before, end, after = html.rpartition(b"</body>")
    if not end:
        return html
    query = visitor.scope["query_string"].decode(errors="replace")
    state = frames.link_state(query, visitor.headers.get("accept-language", "")[:2].lower())
    reply = await dispatch.Asker().respond(Request(0, page, state))
    # Only "<" can end a script element or hide its end, and in JSON it stands only inside strings.
    briefing = opening.to_json(opening.briefing(page, state, reply)).replace(b"<", rb"\u003c")
    data = b'<script id="lstsq-briefing" type="application/json">%s</script>' % briefing
    return b"".join([before, data, _loading(), end, after])
