"""The fit in numbers: its equation, coefficients, measures of fit, the rows it left out, and its downloads."""

from fractions import Fraction
from pathlib import PurePath

from lstsq.core import InputError
from lstsq.topics.fitting import Fit, coefficients_csv, fitted_csv
from lstsq.views.engine import Action, Context, Op
from lstsq.views.parts.controls import download_button, op, scroller
from lstsq.views.parts.readouts import answers, readable
from lstsq.views.screens.fit_data import equation, handover, keys
from lstsq.views.screens.fit_data.data_plot import residual_scene, thinning_note
from lstsq.views.screens.fit_data.reading import lines_note
from lstsq.views.screens.fit_data.study import Study, recipe_stamp, study
from lstsq.views.typeset import Child, Html, Written, el, formulas, plain, sub, write
from lstsq.views.typeset.numbers import IN_DECIMALS

PART_CHARACTERS = 4_000_000  # of a download that comes in parts, because a socket's messages are bounded
_STYLE = IN_DECIMALS._replace(digits=6)
_FILES = ("coefficients", "fitted")
_NUMBER_CHARACTERS = 25
_EXCEL_MARK = "\ufeff"


def _coefficients(ctx: Context, fit: Fit, numbers: list[Written]) -> Html:
    titles = [ctx.say(f"fitting.csv.{name}") for name in ("term", "coefficient", "standard_error")]
    rows = []
    for j, (term, number, error) in enumerate(zip(fit.model, numbers, fit.standard_errors, strict=True)):
        value = fit.unrounded[j] if fit.is_exact else float(fit.coefficients[j])
        shown = max(write(value, _STYLE), number, key=lambda written: (written.exact, len(written.top)))
        name = [formulas.html(f"x̂{sub(j + 1)}"), " ", el("span.name", equation.term_name(ctx, term))]
        cells = [formulas.number(shown), _measure(ctx, error)]
        rows.append(el("tr", el("th", name, scope="row"), [el("td", cell) for cell in cells]))
    values = fit.unrounded if fit.is_exact and len(rows) <= 12 else fit.coefficients.tolist()
    errors = ",".join("undefined" if error is None else plain(error) for error in fit.standard_errors)
    body = el("tbody", rows, data_result="standard-errors", data_value=errors)
    head = el("thead", el("tr", [el("th", title, scope="col") for title in titles]))
    table = el("table.coefficients", head, body, **readable("x", values))
    return scroller(table, ctx.text("fit.results.coefficients"))


def _measure(ctx: Context, value: float | None) -> Html:
    if value is None:
        return el("span.muted", ctx.say("fitting.csv.undefined"))
    return formulas.number(write(value or Fraction(), _STYLE))


def _statistics(ctx: Context, fit: Fit) -> Html:
    def entry(name: str, value: object, shown: Child, note: Child = None) -> Html:
        title = el("dt", ctx.say(f"fit.results.{name}"))
        body = el("dd", shown, note and el("p.note", note))
        return el("div", title, body, data_result=name, data_value="undefined" if value is None else str(value))

    solution, left_out = fit.solution, sum(lines.count for lines in fit.left_out)
    error = answers(solution, 0).squared_error
    freedom = fit.rows_used - solution.rank
    spread = ctx.say("fit.results.freedom", count=f"{freedom:,}") if freedom else ctx.say("fit.results.no_freedom")
    r_squared = "centred" if fit.centred else "uncentred"
    definition = ctx.say(f"fit.results.{r_squared}{'_undefined' * (fit.r_squared is None)}")
    reasons = el("ul.note", [lines_note(ctx, lines) for lines in fit.left_out]) if left_out else None
    return el(
        "dl.statistics",
        entry("squared-error", plain(error), formulas.number(write(error, _STYLE))),
        entry("residual-sd", fit.residual_sd, _measure(ctx, fit.residual_sd), spread),
        entry("r-squared", fit.r_squared, _measure(ctx, fit.r_squared), definition),
        entry("rank", solution.rank, formulas.html(str(solution.rank))),
        entry("rows-used", fit.rows_used, formulas.html(f"{fit.rows_used:,}")),
        entry("rows-left-out", left_out, [formulas.html(f"{left_out:,}"), reasons]),
    )


def _residuals(ctx: Context, found: Study) -> Html:
    thinned = el("figcaption", thinning_note(ctx, found)) if len(found.shown) < found.fit.rows_used else None
    canvas = ctx.draw("residuals", residual_scene(ctx, found))
    return el("figure.pane", el("h3", ctx.say("fit.results.residuals")), canvas, thinned)


def results(ctx: Context, found: Study, numbers: list[Written], stated: tuple[Html, str]) -> Html:
    fit, (markup, text) = found.fit, stated
    operation = handover.opening(ctx, found.cells)
    legend = [[note, " "] for note in equation.legend(ctx, fit)]
    downloads = [download_button(ctx.say(f"fit.results.save_{name}"), op(f"save-{name}")) for name in _FILES]
    coefficients = el("div", _coefficients(ctx, fit, numbers), el("div.row", downloads))
    return el(
        "section.outcome",
        el("h2", ctx.say("results.title")),
        el("p.equation", markup, data_result="equation", data_value=text),
        el("p.note", legend, None if fit.is_exact else ctx.say("fit.results.float")),
        el("div", handover.dependence(ctx, fit, operation), data_place="dependent"),
        el("div.details", coefficients, _statistics(ctx, fit), _residuals(ctx, found) if found.drawable else None),
        handover.other_pages(ctx, operation),
    )


def _offer(ctx: Context, what: str, text: str) -> None:
    stem = PurePath(ctx[keys.FILE_NAME]).stem[:80]
    ctx.offer(f"{stem or 'fit'}-{what}.csv", "text/csv", text)


def _save_coefficients(ctx: Context, _: Op) -> None:
    _offer(ctx, "coefficients", _EXCEL_MARK + coefficients_csv(study(ctx).fit, ctx.language))


def _save_fitted(ctx: Context, action: Op) -> None:
    """Each part names the operation that brings the next, and the fit that they all must come from."""
    found = study(ctx)
    fit, stamp = found.fit, recipe_stamp(ctx)
    start = action.integer("start", 0, 10**9) if "start" in action.fields else 0
    if start and (action.text("stamp") != stamp or start >= fit.rows_used):
        raise InputError("fit.transfer.changed")
    texts = sum(3 * max(map(len, own.levels)) for own in found.categories.values())
    stop = start + max(1, PART_CHARACTERS // (texts + _NUMBER_CHARACTERS * (len(fit.predictors) + 4)))
    _offer(ctx, "fitted", _EXCEL_MARK * (not start) + fitted_csv(fit, ctx.language, slice(start, stop)))
    if ctx.download and (start or stop < fit.rows_used):
        following = op("save-fitted", start=stop, stamp=stamp) if stop < fit.rows_used else ""
        ctx.download |= {"start": str(start), "stop": str(stop), "of": str(fit.rows_used), "next": following}


ACTIONS: dict[str, Action] = {"save-coefficients": _save_coefficients, "save-fitted": _save_fitted}
