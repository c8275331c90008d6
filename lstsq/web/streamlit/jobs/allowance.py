"""A limit on how much of something may be used in a given time."""

import time


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._time = time.monotonic()

    def has(self, amount: float) -> bool:
        before, self._time = self._time, time.monotonic()
        self._left = min(self._burst, self._left + (self._time - before) * self._per_second)
        return self._left >= amount

    def charge(self, amount: float) -> None:
        """For a cost that is known only afterwards. The debt is never more than a burst."""
        self._left = max(self._left - amount, -self._burst)

    def spend(self) -> bool:
        """Take one, if there is one."""
        allowed = self.has(1)
        self.charge(allowed)
        return allowed
