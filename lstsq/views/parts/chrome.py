"""What surrounds every page: navigation, language, theme, notices."""

from lstsq.core.messages import LANGUAGES
from lstsq.views.engine import Context, pages, per_language
from lstsq.views.engine.keys import LANGUAGE, REPORTS, SHARING, UNCLEAR
from lstsq.views.parts.controls import button, icon, icon_button, op, page_link, setting
from lstsq.views.typeset import Child, Html, el, group

_LOGO = Html(
    '<svg class="logo" viewBox="0 0 32 32" aria-hidden="true"><path class="space" d="m1 27 8-9h22l-8 9z"></path>'
    '<path class="residual" d="M22 5v17"></path><path class="projection" d="m9 23 13-1"></path>'
    '<path class="b" d="M9 23 22 5"></path></svg>'
)


@per_language(None)
def header(ctx: Context) -> Html:
    languages = [
        button(name, setting(LANGUAGE, code), "quiet", lang=code)
        for code, name in LANGUAGES.items()
        if code != ctx.language
    ]
    links = [page_link(ctx, name, ctx.say(f"shell.{name}.name")) for name in pages.NAMES]
    return group(
        el(
            "header.bar",
            el("span.brand", _LOGO, el("span", ctx.say("shell.title"))),
            el("nav", links, aria_label=ctx.text("shell.pages")),
            el(
                "div.actions",
                button([icon("share"), ctx.say("share.open")], setting(SHARING, "1"), "quiet"),
                languages,
                icon_button("theme", ctx.text("shell.theme"), None, data_do="theme"),
            ),
        ),
        el("p.connection", ctx.say("shell.offline"), role="alert"),
        el("p.failure", ctx.say("shell.failed"), role="alert"),
    )


def heading(ctx: Context, title: Child = None, tools: Child = None, *, presentable: bool = False) -> Html:
    """The title, by default the question that the page answers, and the way into and out of presentation mode."""
    control = None
    if ctx.presenting:
        control = icon_button("close", ctx.text("shell.leave"), None, data_do="leave", data_keys="Escape")
    elif presentable:
        control = button([icon("present"), ctx.say("shell.present")], None, "quiet.present", data_do="present")
    return el("div.title", el("h1", title or ctx.say(f"shell.{ctx.page}.question")), el("div.row", tools, control))


def gather_notices(ctx: Context, view: pages.PageView) -> None:
    """Take out of the state what has waited there to be said."""
    unclear = ctx[UNCLEAR].split(",")
    if names := [key.name for key in view.keys if key.name in unclear]:
        ctx.notices.insert(0, el("p", ctx.say("grid.link_plus", keys=el("code", ", ".join(names)))))
    ctx.notices += [el("p.fault", line) for line in ctx[REPORTS].splitlines()]
    ctx.reset(UNCLEAR, REPORTS)


def notices(ctx: Context) -> Html:
    if not ctx.notices:
        return el("div", role="alert")
    close = icon_button("close", ctx.text("shell.dismiss"), op("dismiss"))
    return el("div.notice", el("div", ctx.notices), close, role="alert")
