"""The drags that must dim, and the other uses of a device that must stay as they are."""

from collections.abc import Sequence

from .scripts import Finger, Script, drag, row, tap

# Short enough to reach neither end of the range from its middle.
UP = drag(0, -15, 0.3)
DOWN = drag(0, 15, 0.3)
# It lands away from where it ends on both axes, as a real finger does. The kernel would not repeat
# a value that libinput missed during a grab.
POINT = drag(25, 10, 0.3, fingers=1)
SCROLL = drag(0, -40, 0.2, fingers=2)
PALM = Script(Finger(60, 50, is_palm=True).rest(0.1))
CLICK = Script(Finger(50, 40).rest(0.4), clicks=[(0.05, 0.3)])


def late_third(delay: float, seconds: float = 0.35) -> Script:
    """Two fingers land and move up at 80 mm/s at once, and a third joins them."""
    pair = [Finger(x, 70).move(0, -80 * seconds, seconds) for x in (49, 65)]
    left = seconds - delay
    return Script(*pair, Finger(81, 70 - 80 * delay, delay).move(0, -80 * left, left))


def _upward(
    landings: float | Sequence[float] = 0, start: float = 0.02, rests: Sequence[float] = (0, 0, 0)
) -> Script:
    hand = zip(row(3, y=55, at=landings), rests, strict=True)
    return Script(*(f.rest_until(start).move(0, -25, 0.3).rest(rest) for f, rest in hand))


# Upward drags, each of which libinput could take for something else.
DRAGS = {
    "plain": UP,
    "third-49ms-late": late_third(0.049),
    "landing-over-155ms": _upward(landings=(0, 0.08, 0.155), start=0.17),
    "rest-then-drag": _upward(start=0.5),
    "flick": drag(0, -20, 0.09),
    "lifting-180ms-apart": _upward(rests=(0, 0.18, 0.36)),
}

USES = {
    "pointing": POINT,
    "slow-scroll": drag(0, 12, 0.8, fingers=2),
    "quick-scroll": SCROLL,
    "one-finger-tap": tap(1),
    "two-finger-tap": tap(2),
    "three-finger-tap": tap(3),
    "three-finger-rest": tap(3, 0.5),
    "click": Script(Finger(50, 40).rest(0.3), clicks=[(0.08, 0.2)]),
    "three-sideways": drag(30, 0, 0.3),
    "four-up": drag(0, -25, 0.3, fingers=4),
    "pinch": Script(
        Finger(57, 34).rest(0.02).move(-18, -14, 0.4), Finger(73, 46).rest(0.02).move(18, 14, 0.4)
    ),
    "scroll-beside-thumb": Script(
        Finger(50, 76).rest(0.95), *(f.rest(0.02).move(0, 25, 0.4) for f in row(2, y=15, at=0.45))
    ),
}
