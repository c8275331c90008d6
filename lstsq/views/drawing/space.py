"""The space of b as one visitor sees it: the diagram, its scale and the camera, kept steady from frame to frame."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from lstsq.core import Array, length
from lstsq.topics.geometry import cross, unit
from lstsq.topics.pictures import staging, viewpoint
from lstsq.topics.pictures.diagram import Vectors, diagram
from lstsq.topics.tidy import tidy_step
from lstsq.views.drawing.steady import steady
from lstsq.views.engine import Context, Numbers
from lstsq.views.engine.keys import SPACE
from lstsq.views.engine.scenes import Handle, Shape, SpaceScene
from lstsq.views.engine.state import Cameras

ZOOM = (0.2, 500.0)
_FROM_ABOVE = viewpoint.Camera(np.eye(3)[1], np.eye(3)[2])
_REACH = 20  # radii
_REMEMBERED_ROWS = 200  # beyond this a basis is too long to send with every frame


def _rounded(values: Iterable[float]) -> tuple[float, ...]:
    return tuple([round(value, 5) + 0.0 for value in values])


def _write_camera(camera: viewpoint.Camera) -> tuple[float, ...]:
    return _rounded([*camera.up.tolist(), *camera.toward.tolist(), camera.zoom])


@lru_cache(maxsize=512)
def _read_camera(numbers: tuple[float, ...]) -> viewpoint.Camera | None:
    if len(numbers) != 7:
        return None
    values = np.clip(numbers, -ZOOM[1], ZOOM[1])
    up, toward = unit(values[:3]), unit(values[3:6])
    return viewpoint.Camera(up, toward, max(float(values[6]), ZOOM[0])) if length(cross(up, toward)) > 1e-6 else None


class Space:
    """The picture of `vectors` (by default the grid's). A page with another problem gives its own `keys`.

    A slice passes `through` vectors of Col A if it can, and the view makes room for the vectors in `also`.
    """

    def __init__(
        self,
        ctx: Context,
        vectors: Vectors | None = None,
        *,
        keys: Cameras = SPACE,
        through: Sequence[Array] = (),
        also: Sequence[Array] = (),
    ) -> None:
        self.ctx, self.keys = ctx, keys
        vectors = vectors or Vectors.of(ctx.solution)
        rows, columns = vectors.columns.shape
        basis, turn, favourite = (ctx[keys.basis], ctx[keys.turn], ctx[keys.column]) if rows > 3 else ((), (), -1)
        self.diagram = diagram(
            vectors,
            through=through if favourite < 0 else [*through, vectors.columns[:, min(favourite, columns - 1)]],
            also=also,
            previous=np.reshape(basis, (-1, 3)).clip(-1, 1) if basis and len(basis) % 3 == 0 else None,
            turn=np.reshape(turn, (3, 3)).clip(-1, 1) if len(turn) == 9 else None,
        )
        self.camera = self._camera()
        self.stage = steady(
            ctx,
            keys.stage,
            staging.Stage.of,
            lambda before: staging.stage(self.diagram, self.camera, before, list(map(self.diagram.place, also))),
            lambda before: len(before.factors) == columns,
        )

    def pointed_at(self, at: Sequence[float]) -> Array:
        """A point of the picture that the pointer names, kept within reach of the stage."""
        return np.clip(at, -_REACH * self.stage.radius, _REACH * self.stage.radius)

    @property
    def radius_seen(self) -> float:
        """The size of the part of the stage on which the visitor has zoomed in."""
        return self.stage.radius / max(1.0, self.camera.zoom)

    def step(self, column: int | None = None) -> Fraction:
        """The round amount by which dragging changes an entry of b, or of a column."""
        factor = 1.0 if column is None else self.stage.factors[column]
        size = self.radius_seen / 11 / factor / max(1.0, len(self.diagram.basis) / 4) ** 0.5
        return tidy_step(min(size, max(1.0, size / 4)))  # whole numbers stay tidy in finer steps

    @property
    def _camera_key(self) -> Numbers:
        return self.keys.flat if self.diagram.flat else self.keys.aimed

    def _camera(self) -> viewpoint.Camera:
        """The one that the visitor aimed. Until then, one that is chosen from the data and then stays."""
        ctx, camera = self.ctx, _read_camera(self.ctx[self._camera_key])
        if self.diagram.flat:
            return replace(_FROM_ABOVE, zoom=camera.zoom) if camera else _FROM_ABOVE
        if camera := camera or _read_camera(ctx[self.keys.chosen]):
            return camera
        first = _write_camera(viewpoint.clearest(self.diagram))
        ctx.remember(self.keys.chosen, first)
        return _read_camera(first) or _FROM_ABOVE

    def aim(self, camera: viewpoint.Camera, *, by_visitor: bool = False) -> None:
        """Move the camera of the next `Space`, and frame the scene afresh for it. The live painter glides there."""
        self.ctx.reset(self.keys.stage, self._camera_key)
        if not self.diagram.flat:
            self.ctx[self.keys.aimed if by_visitor else self.keys.chosen] = _write_camera(camera)

    def scene(self, shapes: Iterable[Shape], description: str, handles: Iterable[Handle] = ()) -> SpaceScene:
        picture, stage = self.diagram, self.stage
        self._remember()
        camera = self.camera
        scene: SpaceScene = {
            "camera": {"up": camera.up.tolist(), "toward": camera.toward.tolist(), "zoom": camera.zoom},
            "cameraKey": self._camera_key.name,
            "flat": picture.flat,
            "centre": stage.centre.tolist(),
            "radius": stage.radius,
            "focus": (picture.target / 2 + picture.point / 2).tolist(),
            "frame": stage.frame.tolist(),
            "shapes": list(shapes),
            "handles": list(handles),
            "description": description,
        }
        if not picture.flat and len(picture.span) == 2:
            scene["sheet"] = cross(*picture.span).tolist()
        return scene

    def _remember(self) -> None:
        ctx, keys, picture = self.ctx, self.keys, self.diagram
        short = 3 <= len(picture.basis) <= _REMEMBERED_ROWS
        ctx.remember(keys.basis, tuple(picture.basis.ravel().tolist()) if short else ())
        turned = picture.kind != "literal" and picture.turn.trace() < 3 - 1e-8
        ctx.remember(keys.turn, _rounded(picture.turn.ravel().tolist()) if turned else ())
