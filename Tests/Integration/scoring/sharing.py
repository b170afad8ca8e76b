"""Seeded hands for the two settings that leave a swipe to the desktop, judged by real libinput.

With `four_fingers_as_three`, four fingers must give one swipe of three and of the same distance.
With `after_rest`, a brisk swipe must keep its distance, and a drag after a rest must be hidden.
With either, every other touch must do what it does on the pad alone. scoring.transparency runs this.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import median

from . import untidy
from .hands import Hand
from .stepped import SMALL_ERROR, STRAY_DISTANCE, Seen, add_hand, is_same_distance
from .untidy import Action

HANDS_OF_EACH_KIND = 20
AS_THREE = 'input.four_fingers_as_three = "always"'
AFTER_REST = "gesture.brightness.after_rest = 300"
# The pixels of a swipe before GNOME acts on it.
NOTICED_SWIPE = 16
# The pixels in 2 mm. libinput begins a swipe after 0 to 2.5 mm, by the number, spacing and timing of
# the fingers, so fingers that land anew cannot match the pad's own distance more closely.
START_ERROR = 21
UP, DOWN, SIDEWAYS = (270,), (90,), (0, 180)


@dataclass(frozen=True)
class Kind:
    """A kind of touch. With no `gestures`, libinput must report those of the pad alone."""

    config: str
    make: Callable[[Random], Hand]
    gestures: list[str] | None = None
    has_distance: bool = False
    """Whether the swipe must go as far as it does on the pad alone."""
    may_start_early: bool = False
    """Whether libinput may report a gesture of the real fingers before the `gestures`."""
    is_external: bool = False
    """Whether the pad is external, where libinput ignores the flag that cancels a contact."""


def _hand(random: Random, action: Action) -> Hand:
    """One hand in three is on a pad that locates two fingers, and only counts the others."""
    hand = untidy.perform(random, action, 1000 / random.choice(untidy.RATES), "alone")
    return replace(hand, slots=random.choice([5, 5, 2]))


def _swipe(random: Random, count: int, ways: tuple[int, ...], rest: float = 0) -> Action:
    degrees, length = random.choice(ways) + random.uniform(-15, 15), random.uniform(15, 26)
    action = untidy.stroke(random, "swipe", count, length, degrees, random.uniform(120, 450))

    def after_rest(path: untidy.Path) -> untidy.Path:
        return lambda time: path(time - rest)

    return Action(
        action.measure,
        [(x, y, down, up + rest, after_rest(path)) for x, y, down, up, path in action.fingers],
    )


def _stay(random: Random, count: int, stay: float, spread: float) -> Hand:
    """Fingers that land, and after `stay` lift, within `spread` of each other. They roll a little."""
    end = stay + 2 * spread
    roll = untidy.line(lambda time: time / end, random.uniform(0, 1), random.uniform(0, 360))
    fingers = [
        (x, y, landing, end - random.uniform(0, spread), roll)
        for x, y, landing in untidy.row(random, count, spread)
    ]
    return _hand(random, Action(None, fingers))


def _click(random: Random, count: int) -> Hand:
    press = random.uniform(100, 900)
    return replace(_stay(random, count, press + 150, 35), click=(press, press + 120))


def _beside_company(random: Random, has_rested: bool) -> Hand:
    """The thumb or palm has rested for 600 ms when the hand lands, or else for less than 250."""
    while True:
        action, company = _swipe(random, 4, UP), random.choice(["thumb", "palm"])
        hand = untidy.perform(random, action, 1000 / random.choice(untidy.RATES), company)
        if (hand.landed >= 600) == has_rested:
            break
    *fingers, resting = hand.fingers
    # The thumb or palm lifts so soon after the hand that it would tap if it had landed anew.
    end = max(finger[-1][0] for finger in fingers) + random.uniform(20, 150)
    return hand.of([*fingers, [point for point in resting if point[0] < end]])


def _late_fourth(random: Random, company: str = "alone") -> Hand:
    action = untidy.stroke(random, "swipe", 4, 28, UP[0], random.uniform(350, 450))
    *first, (x, y, _, lift, path) = action.fingers
    late = Action(None, [*first, (x, y, random.uniform(60, 150), lift, path)])
    return untidy.perform(random, late, 1000 / random.choice(untidy.RATES), company)


def _lifting_apart(random: Random) -> Hand:
    """The fingers go on moving while they lift one by one."""
    speed = random.uniform(0.03, 0.05) * random.choice([-1, 1])
    lifts = random.sample([350.0, 430, 510, 590], 4)
    fingers = [
        (x, y, landing, lift, untidy.line(lambda time: time, speed, 90))
        for (x, y, landing), lift in zip(untidy.row(random, 4, 35), lifts, strict=True)
    ]
    return _hand(random, Action(None, fingers))


def _after_rest(ways: tuple[int, ...]) -> Callable[[Random], Hand]:
    return lambda random: _hand(random, _swipe(random, 3, ways, random.uniform(350, 1500)))


def _rest_then_point(random: Random) -> Hand:
    """Two of three fingers lift after a rest, and the third then points."""
    rest = random.uniform(400, 900)
    path = untidy.line(lambda time: max(time - rest - 60, 0), 0.05, random.uniform(0, 360))
    lifts = random.sample([rest, rest + 20, rest + 400], 3)
    fingers = [
        (x, y, landing, lift, path)
        for (x, y, landing), lift in zip(untidy.row(random, 3, 35), lifts, strict=True)
    ]
    return _hand(random, Action(None, fingers))


ONE_SWIPE = ["swipe-3"]
# In a name, "+drag" turns libinput's three-finger drag on, and "+no-taps" turns tapping off.
KINDS = {
    "four-swipe": Kind(AS_THREE, lambda r: _hand(r, _swipe(r, 4, UP + DOWN)), ONE_SWIPE, True),
    "four-sideways": Kind(AS_THREE, lambda r: _hand(r, _swipe(r, 4, SIDEWAYS)), ONE_SWIPE, True),
    "four-rest-swipe": Kind(AS_THREE, lambda r: _hand(r, _swipe(r, 4, UP, 500)), ONE_SWIPE, True),
    "four-lifting-apart": Kind(AS_THREE, _lifting_apart, ONE_SWIPE),
    "four-beside-thumb": Kind(AS_THREE, lambda r: _beside_company(r, True), ONE_SWIPE),
    "four-beside-thumb-external": Kind(
        AS_THREE, lambda r: _beside_company(r, True), ONE_SWIPE, is_external=True
    ),
    "four-with-thumb": Kind(
        AS_THREE, lambda r: _beside_company(r, False), ONE_SWIPE, may_start_early=True
    ),
    "four-late-fourth": Kind(AS_THREE, _late_fourth, ONE_SWIPE),
    "four-late-beside-thumb": Kind(
        AS_THREE, lambda r: _late_fourth(r, "thumb"), ONE_SWIPE, may_start_early=True
    ),
    "four-tap+drag": Kind(AS_THREE, lambda r: _stay(r, 4, r.uniform(30, 120), 35)),
    "four-one-by-one+drag": Kind(AS_THREE, lambda r: _stay(r, 4, r.uniform(30, 400), 300)),
    "four-click+drag": Kind(AS_THREE, lambda r: _click(r, 4)),
    "four-pinch": Kind(AS_THREE, lambda r: replace(_hand(r, untidy.pinch(r, 4)), slots=5)),
    "brisk-swipe": Kind(AFTER_REST, lambda r: _hand(r, _swipe(r, 3, UP + DOWN)), None, True),
    "brisk-swipe+drag": Kind(AFTER_REST, lambda r: _hand(r, _swipe(r, 3, UP + DOWN))),
    "brisk-swipe+drag+no-taps": Kind(AFTER_REST, lambda r: _hand(r, _swipe(r, 3, UP + DOWN))),
    "rest-drag": Kind(AFTER_REST, _after_rest(UP + DOWN), []),
    "rest-drag+drag": Kind(AFTER_REST, _after_rest(UP + DOWN), []),
    "rest-sideways": Kind(AFTER_REST, _after_rest(SIDEWAYS), None, True),
    "three-tap": Kind(AFTER_REST, lambda r: _stay(r, 3, r.uniform(30, 100), 35)),
    "three-click": Kind(AFTER_REST, lambda r: _click(r, 3)),
    "rest-lift": Kind(AFTER_REST, lambda r: _stay(r, 3, r.uniform(400, 900), 120), []),
    "rest-point": Kind(AFTER_REST, _rest_then_point, []),
}


def prepare(program: str, seed: int, folder: Path) -> dict[str, str]:
    """Adds the touches to the folder, and returns the kind of each."""
    random, cases = Random(seed), {}
    for name, kind in KINDS.items():
        for number in range(HANDS_OF_EACH_KIND):
            hand = replace(kind.make(random), is_external=kind.is_external)
            case = f"{name}-{hand.slots}-slots-{number}"
            add_hand(program, hand, case, folder, kind.config)
            cases[case] = name
    return cases


def _is_whole(kind: Kind, alone: Seen) -> bool:
    """libinput drops 100 ms of the pad's own swipe if it began a gesture before the last landing."""
    swipe = "swipe-4" if kind.config == AS_THREE else "swipe-3"
    return alone.gestures == [swipe] and bool(alone.swiped) and not alone.distances["scroll"]


def _faults(kind: Kind, alone: Seen, forwarded: Seen) -> list[str]:
    faults = []
    gestures = alone.gestures if kind.gestures is None else kind.gestures
    seen = forwarded.gestures[-1:] if kind.may_start_early else forwarded.gestures
    # On a pad with two slots, libinput takes the least trembling of three fingers for a swipe.
    is_tremor = kind.gestures is None and all(
        abs(each.swiped) < NOTICED_SWIPE and not each.distances["pinch"]
        for each in (alone, forwarded)
    )
    # Where libinput finds no swipe on the pad alone, a touch that is left as it was loses nothing.
    is_left_alone = kind.may_start_early and forwarded.gestures == alone.gestures == []
    if seen != gestures and not is_tremor and not is_left_alone:
        faults.append(f"the gestures are {forwarded.gestures}, not {gestures}")
    # A pad with two slots may report a swipe's last finger as a new one, which taps even alone.
    allowed = [alone.clicks] if kind.gestures is None else [[], alone.clicks] if gestures else [[]]
    if forwarded.clicks not in allowed:
        faults.append(f"the clicks are {forwarded.clicks}, not {allowed[0]}")
    for measure, limit in ("pointer", STRAY_DISTANCE), ("scroll", SMALL_ERROR):
        stray = forwarded.distances[measure] - alone.distances[measure]
        if stray >= limit:
            faults.append(f"the {measure} goes {stray:.0f} px further")
    got, wanted = abs(forwarded.swiped), abs(alone.swiped)
    is_fuller = got > wanted and not _is_whole(kind, alone)
    is_close = is_same_distance(got, wanted) or abs(got - wanted) <= START_ERROR
    if kind.has_distance and not is_close and not is_fuller:
        faults.append(f"the swipe goes {got:.0f} px, not {wanted:.0f}")
    return faults


def judge(cases: dict[str, str], touches: dict[str, Seen]) -> bool:
    """Prints each fault and the figures, and returns whether every target is met."""
    faults = []
    errors: dict[str, list[float]] = defaultdict(list)
    for case, name in cases.items():
        alone, forwarded = touches[f"{case}.alone"], touches[f"{case}.forwarded"]
        faults += [f"{case}: {fault}" for fault in _faults(KINDS[name], alone, forwarded)]
        if KINDS[name].has_distance and _is_whole(KINDS[name], alone):
            errors[name].append(abs(forwarded.swiped - alone.swiped) / abs(alone.swiped))
    print(f"{len(cases)} touches with four_fingers_as_three or after_rest.")
    for name, shares in errors.items():
        print(f"{name}: {len(shares)} differ by {median(shares):.1%}, at worst {max(shares):.1%}")
    for fault in faults:
        print(fault)
    return not faults
