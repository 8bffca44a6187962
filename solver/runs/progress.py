"""Telling the user, on standard error, how long work is getting on."""

import shutil
import sys
from time import monotonic

QUIET_SECONDS = 1.0
LOG_EVERY_SECONDS = 10.0


class Progress:
    """One line that is rewritten on a terminal; elsewhere a new line now and then."""

    def __init__(self, *, shown: bool = True) -> None:
        self._shown, self._live = shown, sys.stderr.isatty()
        self._started = self._last = monotonic()
        self._drawn = False

    def show(self, text: str) -> None:
        now = monotonic()
        line = f"{text} [{now - self._started:.0f} s]"
        if not self._shown or now - self._started < QUIET_SECONDS:
            return
        if self._live:
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{line[:width]}\x1b[K", end="", file=sys.stderr, flush=True)
            self._drawn = True
        elif now - self._last >= LOG_EVERY_SECONDS:
            print(line, file=sys.stderr, flush=True)
            self._last = now

    def clear(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._drawn = False
