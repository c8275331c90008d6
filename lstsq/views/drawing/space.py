"""The space of b as one visitor sees it: the diagram, its scale and the camera, kept steady from frame to frame."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from lstsq.core.solution import Array, Solution
from lstsq.topics import staging, viewpoint
from lstsq.topics.geometry import cross, diagram, length, unit
from lstsq.topics.tidy import tidy_step
from lstsq.views.drawing.scene import Scene, Shape
from lstsq.views.engine.context import Context

ZOOM = (0.2, 500.0)
_FROM_ABOVE = viewpoint.Camera(np.eye(3)[1], np.eye(3)[2])
_REMEMBERED_ROWS = 200  # beyond this a basis is too long to send with every frame


def _rounded(values: Iterable[float], digits: int) -> str:
    return ",".join([f"{round(value, digits) + 0.0:.{digits}g}" for value in values])


@lru_cache(maxsize=512)
def _read_camera(numbers: tuple[float, ...]) -> viewpoint.Camera | None:
    if len(numbers) != 7:
        return None
    values = np.clip(numbers, -ZOOM[1], ZOOM[1])
    up, toward = unit(values[:3]), unit(values[3:6])
    return viewpoint.Camera(up, toward, max(float(values[6]), ZOOM[0])) if length(cross(up, toward)) > 1e-6 else None


class Space:
    """The picture of `solution` (by default the grid's). A page with another problem gives its own key `prefix`.

    The state holds `cam` and `turn` for links, and `_basis` and `_stage` from the frame before. A slice passes
    `through` a vector of Col A if one is given, and the view makes room for the vectors in `also`.
    """

    def __init__(
        self,
        ctx: Context,
        solution: Solution | None = None,
        *,
        prefix: str = "",
        through: Array | None = None,
        also: Sequence[Array] = (),
    ) -> None:
        self.ctx, self.prefix = ctx, prefix
        self.solution = solution or ctx.solution
        rows, columns = self.solution.A.shape
        basis, turn = (ctx.numbers(f"_{prefix}basis"), ctx.numbers(f"{prefix}turn")) if rows > 3 else ([], [])
        self.picture = diagram(
            self.solution,
            through=through,
            favourite=ctx.integer(f"_{prefix}column", -1, -1, columns - 1),
            previous=np.reshape(basis, (-1, 3)).clip(-1, 1) if basis and len(basis) % 3 == 0 else None,
            turn=np.reshape(turn, (3, 3)).clip(-1, 1) if len(turn) == 9 else None,
        )
        self.camera = self._camera()
        before = staging.Stage.of(ctx.numbers(f"_{prefix}stage"))
        if before and ctx.dragging and len(before.factors) == columns:
            self.stage = before
        else:
            self.stage = staging.stage(
                self.picture, self.solution.x, self.camera, before, [self.place(v) for v in also]
            )

    def place(self, vector: Array) -> Array:
        """The picture's coordinates of a vector with one entry per row."""
        return vector @ self.picture.basis

    def step(self, column: int | None = None) -> Fraction:
        """The round amount by which dragging changes an entry of b, or of a column."""
        factor = 1.0 if column is None else self.stage.factors[column]
        return tidy_step(self.stage.radius / 11 / factor / max(1.0, len(self.solution.b) / 4) ** 0.5)

    @property
    def _camera_key(self) -> str:
        return self.prefix + ("flatcam" if self.picture.flat else "cam")

    def _camera(self) -> viewpoint.Camera:
        """The visitor's camera; the first is chosen from the data and then stays."""
        camera = _read_camera(tuple(self.ctx.numbers(self._camera_key)))
        if self.picture.flat:
            return replace(_FROM_ABOVE, zoom=camera.zoom) if camera else _FROM_ABOVE
        if not camera:
            self.aim(viewpoint.clearest(self.picture))
        return camera or self._camera()

    def aim(self, camera: viewpoint.Camera) -> None:
        """Move the camera of the next `Space`, and frame the scene afresh for it. The live painter glides there."""
        self.ctx.set(f"_{self.prefix}stage", "")
        self.ctx.state[self._camera_key] = _rounded([*camera.up.tolist(), *camera.toward.tolist(), camera.zoom], 5)

    def scene(self, shapes: Iterable[Shape], description: str, handles: Iterable[Shape] = ()) -> Scene:
        picture, stage = self.picture, self.stage
        self._remember()
        camera = self.camera
        scene: Scene = {
            "camera": {"up": camera.up.tolist(), "toward": camera.toward.tolist(), "zoom": camera.zoom},
            "cameraKey": self._camera_key,
            "flat": picture.flat,
            "centre": stage.centre.tolist(),
            "radius": stage.radius,
            "focus": (picture.b / 2 + picture.projection / 2).tolist(),
            "frame": stage.frame.tolist(),
            "shapes": list(shapes),
            "handles": list(handles),
            "description": description,
        }
        if not picture.flat and len(picture.span) == 2:
            scene["sheet"] = cross(*picture.span).tolist()
        return scene

    def _remember(self) -> None:
        ctx, prefix, picture, stage = self.ctx, self.prefix, self.picture, self.stage
        ctx.set(f"_{prefix}stage", ",".join(map(repr, stage.numbers())))
        short = 3 <= len(picture.basis) <= _REMEMBERED_ROWS
        ctx.set(f"_{prefix}basis", ",".join([f"{v:.12g}" for v in picture.basis.ravel().tolist()]) if short else "")
        turned = picture.kind != "literal" and picture.turn.trace() < 3 - 1e-8
        ctx.set(f"{prefix}turn", _rounded(picture.turn.ravel().tolist(), 5) if turned else "")
