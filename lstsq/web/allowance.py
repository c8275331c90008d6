"""A limit on how often something may happen."""

import time


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._time = time.monotonic()

    def spend(self) -> bool:
        before, self._time = self._time, time.monotonic()
        self._left = min(self._burst, self._left + (self._time - before) * self._per_second)
        allowed = self._left >= 1
        self._left -= allowed
        return allowed
