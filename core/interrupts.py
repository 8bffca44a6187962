"""Ctrl-C, which people press twice and `timeout` sends twice."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

TIDYING_SECONDS = 1.0


def ignore_quick_repeats() -> None:
    """From now on, Ctrl-C leaves the tidying up after an earlier one a moment to finish."""
    last = -inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if monotonic() - last > TIDYING_SECONDS:
            last = monotonic()
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


@contextmanager
def held_back() -> Iterator[Callable[[], None]]:
    """A block that Ctrl-C stops only where it calls the function given, or at its end."""
    handler, pressed = signal.getsignal(signal.SIGINT), list[int]()

    def let_through() -> None:
        if pressed and callable(handler):
            pressed.clear()
            handler(signal.SIGINT, None)

    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield let_through
        return
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield let_through
    finally:
        signal.signal(signal.SIGINT, handler)
    let_through()
