import signal

import pytest

from upton.core.interrupts import held_back, ignore_quick_repeats


@pytest.fixture(autouse=True)
def usual_handler():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("asks", [True, False])
def test_a_held_interrupt_comes_when_asked_for_or_at_the_end(asks):
    reached = []
    with pytest.raises(KeyboardInterrupt), held_back() as let_through:
        signal.raise_signal(signal.SIGINT)
        reached.append("pressed")
        if asks:
            let_through()
        reached.append("end")
    assert reached == (["pressed"] if asks else ["pressed", "end"])
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_only_the_first_of_two_quick_interrupts_is_raised():
    ignore_quick_repeats()
    raised = 0
    for _ in range(2):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raised += 1
    assert raised == 1
