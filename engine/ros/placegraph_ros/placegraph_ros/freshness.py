"""Which frames are too late to act on."""

import math

# A stamp that is older than this is of another clock, as in a recording.
OTHER_CLOCK_SECONDS = 60
# After so long with nothing but old frames, their clock is taken to have started again.
PATIENCE_SECONDS = 2


class Freshness:
    def __init__(self, max_age: float) -> None:
        self._max_age = max_age or math.inf
        self._newest = self._arrived = -math.inf

    def accepts(self, stamp: float, now: float, arrival: float) -> bool:
        """`now` is by the node's clock, and `arrival` by a steady one."""
        if self._max_age < now - stamp < OTHER_CLOCK_SECONDS:
            return False
        if stamp >= self._newest or arrival - self._arrived > PATIENCE_SECONDS:
            self._newest, self._arrived = stamp, arrival
        return self._newest - stamp <= self._max_age
