"""The link, its QR code, the embed form, and the picture as a file."""

import ipaddress
from html import escape
from urllib.parse import urlsplit

from lstsq.inputs import links
from lstsq.views.drawing import Space, to_plotly
from lstsq.views.engine import Context, PageView, State, pages, recall
from lstsq.views.engine.keys import LANGUAGE, ORIGIN, SHARING, VIEW
from lstsq.views.parts.controls import copy_button, download_button, icon_button, op, setting
from lstsq.views.parts.figure import in_light_colours
from lstsq.views.parts.keeping import eraser
from lstsq.views.parts.picture import standard_scene
from lstsq.views.typeset import Html, el, group

_LONGEST_ADDRESS = 60_000  # the server refuses a longer request line
_LONGEST_QR = 1200  # beyond this the modules are too small for a phone in a hall


def query(link: State) -> str | None:
    """The query for the address bar, if it fits there."""
    text = links.write_query(link)
    return text if len(text) <= _LONGEST_ADDRESS else None


def _link(ctx: Context, view: PageView, more: State) -> str:
    problem = links.write_grid(ctx.grid) if view.uses_grid else {}
    link = problem | recall.link(ctx, whole=True) | {LANGUAGE.name: ctx.language} | more
    return f"{ctx[ORIGIN]}{pages.path(ctx.page)}?{links.write_query(link)}"


def is_local(url: str) -> bool:
    """Whether the address means "this computer", wherever it is opened."""
    host = "localhost"
    try:
        host = urlsplit(url).hostname or host
        number = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return number.is_loopback or number.is_unspecified


def _qr_code(ctx: Context, link: str) -> Html:
    import segno

    if len(link) > _LONGEST_QR:
        return el("p.note", ctx.say("share.too_long"))
    drawing = segno.make_qr(link, error="L").svg_inline(omitsize=True, border=4, dark="#000", light="#fff")
    return el("div.qr", Html(drawing), role="img", aria_label=ctx.text("share.qr"))


def can_save(ctx: Context, view: PageView) -> bool:
    """Whether there is a picture of the page's own problem. Beside a bad cell, the picture is another's."""
    return not ctx.stale if view.uses_grid else bool(ctx.scenes or ctx.charts)


def _saving(ctx: Context, view: PageView) -> Html:
    if not can_save(ctx, view):
        return el("p.note", ctx.say("share.no_picture"))
    saves = [
        download_button("SVG", None, data_do="save-svg"),
        download_button("PNG", None, data_do="save-png"),
        download_button(ctx.say("share.html"), op("save-html")),
    ]
    # A page without a picture saves the projection of its problem.
    stand_in = None if ctx.scenes or ctx.charts else ctx.draw("shared", standard_scene(Space(ctx), ctx.solution))
    return group(stand_in, el("div.row", saves))


def dialog(ctx: Context, view: PageView) -> Html:
    if not ctx[SHARING]:
        return group()
    link, close = _link(ctx, view, {}), setting(SHARING, "")
    source = escape(_link(ctx, view, {VIEW.name: "embed"}))
    title = escape(ctx.text("shell.title"))
    frame = (
        f'<iframe src="{source}" title="{title}" width="100%" height="640" style="border:0" allowfullscreen></iframe>'
    )
    details = el(
        "div.share-details",
        el("div.title", el("h2", ctx.say("share.title")), icon_button("close", ctx.text("shell.close"), close)),
        el("p.warning", ctx.say("share.local", command=el("code", "--host 0.0.0.0"))) if is_local(link) else None,
        el("p.warning", ctx.say("share.upload")) if view.is_private(ctx) else None,
        el("textarea", link, readonly=True, rows=4, aria_label=ctx.text("share.link"), data_share="link"),
        el(
            "div.row",
            copy_button(ctx, ctx.say("share.copy"), link, "primary"),
            copy_button(ctx, ctx.say("share.embed"), frame),
        ),
        el("h3", ctx.say("share.save")),
        _saving(ctx, view),
        eraser(ctx, "share"),
    )
    return el("dialog.share", _qr_code(ctx, link), details, data_close=close, aria_label=ctx.text("share.title"))


def standalone_html(ctx: Context) -> str:
    """Every picture of the frame as Plotly figures, in one file that needs no network."""
    from plotly.io import to_html

    figures = [*map(to_plotly, ctx.scenes.values()), *ctx.charts.values()]
    options = {"config": {"displaylogo": False}, "full_html": False, "default_height": "88vh", "validate": False}
    charts = [
        to_html(in_light_colours(figure), include_plotlyjs=index == 0, **options)
        for index, figure in enumerate(figures)
    ]
    title = ctx.text(f"shell.{ctx.page}.question")
    head = el("head", Html('<meta charset="utf-8">'), el("title", title))
    body = el("body", el("h1", title), map(Html, charts), style="font-family:sans-serif")
    return "<!doctype html>" + el("html", head, body, lang=ctx.language)
