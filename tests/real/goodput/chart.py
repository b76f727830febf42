"""The timeline as an SVG picture: each contender's steps over the slots, laid end to end."""

from tests.real.goodput.figures import STALL_SECONDS, share_of_steps, steps_made
from tests.real.goodput.results import schedule_of
from tests.real.goodput.schedule import FAULTS

_WIDTH, _HEIGHT = 1100, 540
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 910, 75, 480  # The edges of the plot.
_LINE_HEIGHT = 18
_GREY = "#666666"
# People who are colour-blind can tell these apart too.
_COLOURS = {"defaults": "#56b4e9", "recommended": "#0072b2", "go": "#d55e00", "job": "#009e73"}


def draw_chart(runs):
    """Returns the picture. Steps are drawn as a share of an undisturbed run's, so that all runs have one scale."""
    schedule = schedule_of(next(iter(runs.values())))
    total = sum(slot.seconds for slot in schedule)
    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        _text(_LEFT, 28, "Steps saved under a schedule of faults, as a share of an undisturbed run's", size=17),
        *_faults(schedule, total),
        *_axes(total),
        _line([(_x(0), _y(0)), (_x(1), _y(1))], _GREY, dashes="5 5"),
    ]
    for name, run in runs.items():
        points = [(_x(seconds / total), _y(steps / run["steps_per_second"] / total)) for seconds, steps in curve(run)]
        parts.append(_line(points, _COLOURS[name], width=2.5))
    parts.extend(_labels(runs))
    size = f'width="{_WIDTH}" height="{_HEIGHT}" viewBox="0 0 {_WIDTH} {_HEIGHT}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">', *parts, "</svg>\n"])


def curve(run):
    """Returns the (seconds, steps) of a run's line. It stays level while nothing is saved."""
    points = [(0, 0)]
    seconds_before = steps_before = 0
    for slot in run["slots"]:
        for seconds, steps in slot["progress"]:
            last_seconds, last_steps = points[-1]
            if seconds_before + seconds - last_seconds > STALL_SECONDS:
                points.append((seconds_before + seconds, last_steps))
            points.append((seconds_before + seconds, steps_before + steps))
        seconds_before += slot["seconds"]
        steps_before += steps_made(slot)
        points.append((seconds_before, steps_before))
    return points


def _faults(schedule, total):
    """Yields a mark and a title where each fault strikes."""
    start = 0
    for index, slot in enumerate(schedule):
        x = _x(start / total)
        title_y = _TOP - 8 - _LINE_HEIGHT * (index % 2)  # On two levels, since a title can be wider than its slot.
        yield _line([(x, title_y - 12), (x, _BOTTOM)], "#cc9999")
        yield _text(x + 5, title_y, FAULTS[slot.fault].title, colour="#882222")
        start += slot.seconds


def _axes(total):
    for percent in range(0, 101, 25):
        y = _y(percent / 100)
        yield _line([(_LEFT, y), (_RIGHT, y)], "#dddddd")
        yield _text(_LEFT - 8, y + 4, f"{percent}%", anchor="end")
    for minute in range(int(total // 60) + 1):
        yield _text(_x(60 * minute / total), _BOTTOM + 20, minute, anchor="middle")
    yield _text(_x(0.5), _BOTTOM + 44, "Minutes, without the repairs between the slots", anchor="middle")


def _labels(runs):
    """Yields a name at the end of each line, moved down where it would cover the one above."""
    y = _y(1) + 4
    yield _text(_RIGHT + 8, y, "undisturbed", colour=_GREY)
    shares = {name: share_of_steps(run) for name, run in runs.items()}
    for name in sorted(shares, key=shares.get, reverse=True):
        y = max(_y(shares[name]) + 4, y + _LINE_HEIGHT)
        yield _text(_RIGHT + 8, y, f"{name}: {shares[name]:.0%}", colour=_COLOURS[name], size=15)


def _x(share):
    return _LEFT + share * (_RIGHT - _LEFT)


def _y(share):
    return _BOTTOM - share * (_BOTTOM - _TOP)


def _line(points, colour, width=1, dashes="none"):
    coordinates = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<polyline points="{coordinates}" fill="none" {stroke}/>'


def _text(x, y, words, colour="#222222", size=13, anchor="start"):
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" font-size="{size}" text-anchor="{anchor}">{words}</text>'
