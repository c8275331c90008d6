"""The measured errors of a family of problems against κ(A), on logarithmic axes."""

import math
from dataclasses import dataclass
from itertools import groupby

from lstsq.topics.methods.families import DIRECT, Instance, sweep
from lstsq.topics.methods.precisions import PRECISIONS
from lstsq.views.drawing import Plot, Shape, plot, shape
from lstsq.views.engine import Context, per_language
from lstsq.views.screens.methods.parts import ROLES, error_size, log_axis, scientific

DASHED = ("cholesky", "svd")  # the second of each colour


def _digits(instance: Instance, name: str) -> float | None:
    return instance.trial.outcomes[name].digits if name in DIRECT else instance.rounded.digits


@dataclass(frozen=True)
class _Heights:
    """The powers of ten that errors span. A row below them stands for no error, and rows above for breakdowns."""

    low: float
    high: float

    def beyond(self, share: float) -> float:
        return (self.high if share > 0 else self.low) + share * (self.high - self.low)

    def point(self, instance: Instance, name: str) -> tuple[float, float]:
        digits = _digits(instance, name)
        if digits is None:
            return math.log10(instance.condition), self.beyond(0.06 + 0.03 * (name in DASHED))
        return math.log10(instance.condition), self.beyond(-0.05) if digits == math.inf else -digits


def _series(instances: tuple[Instance, ...], name: str, heights: _Heights) -> list[Shape]:
    """Dots, joined where both are ordinary errors."""
    role, dashed = ROLES.get(name, "muted"), name in DASHED
    opacity = 1 if name in DIRECT else 0.6
    shapes = []
    for ordinary, stretch in groupby(instances, lambda instance: _digits(instance, name) not in (None, math.inf)):
        if ordinary:
            points = [heights.point(instance, name) for instance in stretch]
            shapes.append(shape("line", points, role, f"{name}-line", width=2, dash=dashed, link=name, opacity=opacity))
    dots = [heights.point(instance, name) for instance in instances]
    return [*shapes, shape("dots", dots, role, name, width=2.6, link=name, opacity=opacity)]


@per_language(None)
def _ground(ctx: Context, family: str, precision: str) -> tuple[Plot, _Heights]:
    """All that does not follow the slider."""
    instances = sweep(family, precision)
    names, unit = ("input", *DIRECT), math.log10(PRECISIONS[precision].epsilon)
    counts = [_digits(instance, name) for instance in instances for name in names]
    errors = [-digits for digits in counts if digits is not None and digits < math.inf]
    heights = _Heights(min(unit, *errors) - 0.3, max(1.5, *errors) + 0.3)
    right = 1.04 * math.log10(instances[-1].condition)
    named = (heights.beyond(-0.05), "0"), (heights.beyond(0.075), ctx.text("methods.fails"))
    up = log_axis(
        ctx.text("methods.plot.error"), heights.beyond(-0.09), heights.beyond(0.13), (heights.low, heights.high), *named
    )
    lost = [(0, -1), (right, -1), (right, heights.beyond(0.13)), (0, heights.beyond(0.13))]
    shapes = [
        shape("area", lost, "fault", "lost", opacity=0.22),
        shape("label", [(0.1 * right, heights.high / 2)], "fault", "lost", words=ctx.text("methods.plot.lost")),
    ]
    for power, label in ((1, "κε"), (2, "κ²ε")):
        end = min(0.985 * right, (heights.high / 2 - unit) / power)
        guide = [(0, unit), (end, unit + power * end)]
        shapes.append(shape("line", guide, "ink", f"guide-{power}", label, width=1.2, opacity=0.7))
    shapes += [drawn for name in names for drawn in _series(instances, name, heights)]
    return plot(log_axis(ctx.text("methods.plot.condition"), 0, right), up, shapes, ""), heights


@per_language(None)
def scene(ctx: Context, family: str, precision: str, level: int) -> Plot:
    instance = sweep(family, precision)[level - 1]
    ground, heights = _ground(ctx, family, precision)
    across = math.log10(instance.condition)
    here = shape("line", [(across, end) for end in ground["axes"][1]["range"]], "sheet", "here", width=16, opacity=0.4)
    marks, said = [], []
    for name in DIRECT:
        digits, point = _digits(instance, name), heights.point(instance, name)
        marks.append(shape("dots", [point], ROLES[name], f"{name}-here", width=5.5, hollow=name in DASHED))
        error = ctx.text("methods.fails") if digits is None else error_size(digits)
        said.append(f"{ctx.text(f'methods.{name}.name')}: {error}")
    description = ctx.text("methods.plot.description", condition=scientific(across), errors="; ".join(said))
    return ground | {"shapes": [here, *ground["shapes"], *marks], "description": description}
