"""Adds one mishap at a time to recorded and scripted hands, and prints how many come out right."""

import math
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean, median

from touches.fingers import FingerPath, place

from . import hands, streams
from .hands import Hand, shifted, since
from .score import replay

SCRIPTED = 40
SCROLLS = 200
# Milliseconds that libinput allows a tap.
TAP_TIME = 180
# Millimetres that a hand must still go after a mishap, for there to be a gesture left to judge.
LEAST_REST = 6
# The most milliseconds for the median delay of a scroll.
SCROLL_DELAY = 10


@dataclass
class Outcome:
    claims: int
    change: int
    real: streams.Stream
    shown: streams.Stream


def play(program: str, hand: Hand, config: str = "", has_thumb: bool = False) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        case, settings, shown = (Path(folder, name) for name in ("case", "settings", "shown"))
        case.write_text(hand.evemu())
        settings.write_text(config)
        lines = replay(program, case, "--config", str(settings), "--forwarded", str(shown))
        if not lines:
            sys.exit("A scripted hand could not be replayed.")
        change = lines[-1]["brightness_end"] - lines[-1]["brightness_start"]
        seen = streams.read(shown, has_thumb)
        return Outcome(lines[-1]["claimed"], change, streams.read(case), seen)


def as_it_is(hand: Hand) -> Iterator[Hand]:
    yield hand


def dropout(hand: Hand) -> Iterator[Hand]:
    for number, delay in enumerate((10, 40, 80, 120)):
        fingers = list(hand.fingers)
        lost = fingers.pop(number % 3)
        time = (
            math.ceil(hand.landed / hand.interval) + math.ceil(delay / hand.interval)
        ) * hand.interval
        before = [*(point for point in lost if point[0] < time - 1), (time - 1, *place(lost, time))]
        yield hand.of([*fingers, before, since(lost, time + 1)])


def one_by_one(hand: Hand) -> Iterator[Hand]:
    for gap in 150, 300, 600:
        moving = [shifted(since(f, hand.landed), 2 * gap + 300 - hand.landed) for f in hand.fingers]
        yield hand.of([[(n * gap, *f[0][1:]), *f] for n, f in enumerate(moving)])


def sticking(hand: Hand) -> Iterator[Hand]:
    def gone(time: float) -> float:
        return mean(math.dist(place(f, time), place(f, hand.landed)) for f in hand.fingers)

    if gone(hand.end) < 6 + LEAST_REST:
        return
    free = next(t for t in range(int(hand.landed), int(hand.end)) if gone(t) >= 6)
    for number, finger in enumerate(hand.fingers):
        (x0, y0), (x1, y1) = finger[0][1:], place(finger, free)
        stuck = [finger[0], *shifted(since(finger, free), 0, x0 - x1, y0 - y1)]
        yield hand.of([*hand.fingers[:number], stuck, *hand.fingers[number + 1 :]])


def thumb(hand: Hand) -> Iterator[Hand]:
    for lead, offset in (400, -20), (1500, 5):
        x, y = mean(finger[0][1] for finger in hand.fingers) + offset, hand.height - 3
        resting: FingerPath = [(0, x, y), (lead + hand.end + 400, x + 0.3, y - 0.4)]
        yield hand.of([resting, *(shifted(finger, lead) for finger in hand.fingers)])


def scroll_beside_thumb(hand: Hand) -> Iterator[Hand]:
    return thumb(hand.of(hand.fingers[:2]))


def late_fourth(hand: Hand) -> Iterator[Hand]:
    outermost = max(hand.fingers, key=lambda finger: finger[0][1])
    for delay in 60, 100, 150:
        if abs(hand.rise(hand.landed + delay)) >= LEAST_REST:
            little = shifted(since(outermost, hand.landed + delay), 0, 20, 6)
            yield hand.of([*hand.fingers, little])


def rolling(hand: Hand) -> Iterator[Hand]:
    """The hand stops where its first finger would lift. Each finger then rolls 1.5 mm as it goes."""
    stop = min(finger[-1][0] for finger in hand.fingers)
    for roll in -1.5, 1.5:
        fingers = []
        for number, finger in enumerate(hand.fingers):
            (x, y), lift = place(finger, stop), stop + 250 + 15 * number
            kept = [point for point in finger if point[0] < stop]
            fingers.append([*kept, (stop, x, y), (lift - 40, x, y), (lift, x, y + roll)])
        yield hand.of(fingers)


def is_hidden(outcome: Outcome) -> bool:
    """No scroll, no swipe and no tap. A first finger that lands on the move points until it has company."""
    is_still = all(touch.scrolled < streams.DEAD_ZONE for touch in outcome.shown.touches)
    return is_still and min(outcome.shown.stays) >= TAP_TIME


def dims(outcome: Outcome, plain: Hand) -> bool:
    return outcome.claims == 1 and outcome.change * plain.rise(0) > 0 and is_hidden(outcome)


def scrolls(outcome: Outcome, _: Hand) -> bool:
    return outcome.claims == 0 and any(touch.moved for touch in outcome.shown.touches)


def swipes(outcome: Outcome, _: Hand) -> bool:
    """libinput needs 2 mm of all four."""
    return outcome.change == 0 and any(
        touch.reach.get(4, 0) >= 2 for touch in outcome.shown.touches
    )


Row = tuple[str, Callable[[Hand], Iterator[Hand]], Callable[[Outcome, Hand], bool], int]
ROWS: list[Row] = [
    ("Plain drags", as_it_is, dims, 100),
    ("A finger is lost for a frame, 10 to 120 ms after the landing", dropout, dims, 95),
    ("Fingers land 150 to 600 ms apart, rest, and then move", one_by_one, dims, 95),
    ("One finger sticks for the hand's first 6 mm", sticking, dims, 90),
    ("A thumb has been resting on the bottom edge", thumb, dims, 95),
    ("A scroll beside that thumb stays a scroll", scroll_beside_thumb, scrolls, 100),
    ("A fourth finger is 60 to 150 ms late: a swipe, and no change", late_fourth, swipes, 95),
]


def print_row(name: str, results: list[list[bool]], target: int) -> bool:
    """Returns whether each set of hands meets the target."""
    is_met = all(100 * sum(each) >= target * len(each) for each in results)
    counts = " | ".join(f"{sum(each)} of {len(each)}" for each in results)
    print(f"| {name} | {counts} | {target}% |" + " MISSED" * (not is_met))
    return is_met


def score_mishaps(program: str, sets: list[list[Hand]]) -> bool:
    def keeps_level(hand: Hand) -> list[bool]:
        # With so long a travel no drag reaches an end, where a roll could not show.
        levels = [play(program, x, "gesture.brightness.travel = 120").change for x in rolling(hand)]
        return [levels[0] == levels[1] != 0]

    print("| What happens | Recorded | Scripted | Target |\n|---|---|---|---|")
    is_met = True
    for name, mishap, is_right, target in ROWS:
        results = [
            [
                is_right(play(program, x, has_thumb=mishap is thumb), h)
                for h in each
                for x in mishap(h)
            ]
            for each in sets
        ]
        is_met &= print_row(name, results, target)
    results = [[result for hand in each for result in keeps_level(hand)] for each in sets]
    return print_row("Fingers roll as they lift, and the level stays", results, 95) and is_met


def score_scrolls(program: str, random: Random) -> bool:
    delays = []
    for _ in range(SCROLLS):
        outcome = play(program, hands.scroll(random))
        real, shown = outcome.real.touches[0].moved, outcome.shown.touches[0].moved
        delays.append(shown - real if real and shown else math.inf)
    print(
        f"Scripted scrolls start a median of {median(delays):.0f} ms late, and {max(delays):.0f} at worst."
    )
    whole = 0
    for _ in range(SCRIPTED):
        speed, time = random.uniform(80, 300), random.uniform(30, 70)
        flick = [[(0, x, 60), (time, x, 60 - speed * time / 1000)] for x in (50.0, 68.0)]
        outcome = play(program, Hand(flick, 1000 / 90))
        whole += outcome.shown.touches[0].reach[2] == outcome.real.touches[0].reach[2]
    print(f"Of {SCRIPTED} flicks under 70 ms, {whole} go their whole distance before they lift.")
    return median(delays) <= SCROLL_DELAY and whole == SCRIPTED


def main(program: str, folders: list[Path]) -> int:
    random = Random(1)
    paths = [p for f in folders for way in ("up", "down") for p in sorted(f.glob(f"{way}/*.evemu"))]
    recorded = [hand for hand in map(hands.recorded, paths) if hand]
    is_met = score_mishaps(program, [recorded, [hands.drag(random) for _ in range(SCRIPTED)]])
    return 0 if score_scrolls(program, random) and is_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], [Path(name) for name in sys.argv[2:]]))
