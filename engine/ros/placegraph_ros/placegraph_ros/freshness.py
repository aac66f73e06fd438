"""Which frames are too late to act on."""

from collections import deque

MEMORY_SECONDS = 2.0


class Freshness:
    """Goes by the delay of the frames just before, not by the clock alone. That would drop every
    frame of a recording, or of a camera whose clock is off."""

    def __init__(self, max_delay: float) -> None:
        self._max_delay = max_delay
        self._least_delays = deque[tuple[float, float]]()  # With their arrivals; both rise.

    def accepts(self, stamp: float, arrival: float) -> bool:
        delays, delay = self._least_delays, arrival - stamp
        while delays and delays[-1][1] >= delay:
            delays.pop()
        delays.append((arrival, delay))
        while delays[0][0] < arrival - MEMORY_SECONDS:
            delays.popleft()
        return delay <= delays[0][1] + self._max_delay
