"""Usage: gestured demo --json | python3 Tests/Integration/scoring/animate.py > FILE

Draws docs/images/drag.svg, for the README, from the gesture and the levels that the demo's replay reports.
"""

import json
import sys

# The demo's drag takes half a second, which is too quick to follow.
SLOWDOWN = 6
# Seconds for which the picture stands still before it repeats.
PAUSE = 1.0
PIXELS_PER_MM = 3
BAR_PIXELS = 200

Series = list[tuple[float, float]]


def read() -> tuple[Series, Series]:
    """The fingers' travel in millimetres and the level from 0 to 1, each with its time in seconds."""
    events = [json.loads(line) for line in sys.stdin]
    travel: Series = []
    levels: Series = []
    for event in events:
        if event["event"] == "gesture":
            travel.append((event["time"], event["amount"]))
        elif event["event"] == "level":
            if not levels:
                levels.append((travel[0][0], events[-1]["brightness_start"] / event["max"]))
            levels.append((travel[-1][0], event["value"] / event["max"]))
    return travel, levels


def main() -> None:
    travel, levels = read()
    start, length = travel[0][0], (travel[-1][0] - travel[0][0]) * SLOWDOWN + PAUSE

    def animate(attribute: str, series: Series, offset: float, scale: float) -> str:
        points = [((time - start) * SLOWDOWN / length, value) for time, value in series]
        points.append((1, points[-1][1]))
        times = ";".join(f"{time:.3f}" for time, _ in points)
        values = ";".join(f"{offset + scale * value:.2f}" for _, value in points)
        return (
            f'<animate attributeName="{attribute}" dur="{length:.1f}s" repeatCount="indefinite"'
            f' keyTimes="{times}" values="{values}"/>'
        )

    first = levels[0][1]
    fingers = "".join(
        f'<circle cx="{x}" cy="175" r="18" fill="#3584e4">'
        f"{animate('cy', travel, 175, -PIXELS_PER_MM)}</circle>"
        for x in (124, 175, 226)
    )
    print(f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 230" width="700">
<title>Three fingers move on a touchpad, and the screen's brightness follows.</title>
<rect x="10" y="10" width="330" height="210" rx="14" fill="#deddda" stroke="#9a9996"/>
{fingers}
<rect x="370" y="10" width="320" height="210" rx="10" fill="#241f31"/>
<rect x="380" y="20" width="300" height="190" fill="#fff8dc" opacity="{first}">
{animate("opacity", levels, 0, 1)}</rect>
<rect x="415" y="165" width="230" height="30" rx="15" fill="#241f31"/>
<rect x="430" y="177" width="{BAR_PIXELS}" height="6" rx="3" fill="#5e5c64"/>
<rect x="430" y="177" width="{BAR_PIXELS * first}" height="6" rx="3" fill="#fff">
{animate("width", levels, 0, BAR_PIXELS)}</rect>
</svg>""")


if __name__ == "__main__":
    main()
