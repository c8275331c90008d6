"""A visitor's file, held in memory only."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False)
class Upload:
    """The bytes as they arrived, and whatever a page has made of them, which is freed with them."""

    name: str
    data: bytes
    cache: dict[Any, Any] = field(default_factory=dict)
