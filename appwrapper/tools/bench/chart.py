"""This module draws AppWrappers by phase over time, for a terminal and as SVG."""

import bisect
import math
from collections.abc import Iterator
from html import escape

from appwrapper.api.conditions import Phase
from appwrapper.tools.bench.timeline import UNSEEN, Sample

# From the bottom of the stack up.
_COLOURS: dict[str, str] = {
    Phase.SUCCEEDED: "#009e73",
    Phase.FAILED: "#d55e00",
    Phase.RUNNING: "#0072b2",
    Phase.RESUMING: "#56b4e9",
    Phase.RESETTING: "#e69f00",
    Phase.SUSPENDING: "#f0e442",
    Phase.SUSPENDED: "#cc79a7",
    Phase.TERMINATING: "#555555",
    UNSEEN: "#bbbbbb",
}
_BARS = " ▁▂▃▄▅▆▇█"
_COLUMNS = 60
_WIDTH = 640
_HEIGHT = 160
_MARGIN = 50


def _series(samples: list[Sample], points: int) -> dict[str, list[int]]:
    """Returns, for each phase that occurs, its count at evenly spaced moments up to the last sample."""
    moments = [each.at for each in samples]
    picks = []
    for point in range(points - 1):
        moment = moments[-1] * point / (points - 1)
        latest = max(0, bisect.bisect(moments, moment) - 1)
        picks.append(samples[latest])
    picks.append(samples[-1])
    series = {phase: [each.phases.get(phase, 0) for each in picks] for phase in _COLOURS}
    return {phase: counts for phase, counts in series.items() if any(counts)}


def _peak(samples: list[Sample]) -> int:
    return max(1, *(sum(each.phases.values()) for each in samples))


def as_text(samples: list[Sample]) -> Iterator[str]:
    """Yields a line of bars for each phase, and then the time axis."""
    peak = _peak(samples)
    for phase, counts in reversed(_series(samples, _COLUMNS).items()):
        bars = "".join(_BARS[math.ceil(8 * count / peak)] for count in counts)
        yield f"{phase:<12}|{bars}| up to {max(counts)}"
    end = f"{samples[-1].at:.1f} s"
    yield f"{'':<12}0{end:>{_COLUMNS + 1}}"


def as_svg(panels: dict[str, list[Sample]]) -> str:
    """Returns an SVG image with one stacked chart for each title."""
    step = _HEIGHT + 2 * _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH + 4 * _MARGIN}" height="{step * len(panels)}"'
        ' font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="white"/>'
    ]
    for row, (title, samples) in enumerate(panels.items()):
        parts += [f'<g transform="translate({_MARGIN} {row * step + _MARGIN})">', *_panel(title, samples), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _panel(title: str, samples: list[Sample]) -> Iterator[str]:
    points = _WIDTH // 2 + 1
    peak = _peak(samples)
    below = [0] * points
    for row, (phase, counts) in enumerate(_series(samples, points).items()):
        above = [floor + count for floor, count in zip(below, counts, strict=True)]
        outline = [*enumerate(above), *reversed(list(enumerate(below)))]
        path = " ".join(f"{2 * x},{_HEIGHT * (1 - y / peak):.0f}" for x, y in outline)
        yield f'<polygon points="{path}" fill="{_COLOURS[phase]}"/>'
        swatch = f'<tspan fill="{_COLOURS[phase]}">■</tspan>'
        yield f'<text x="{_WIDTH + 15}" y="{_HEIGHT - 18 * row}">{swatch} {phase}</text>'
        below = above
    yield f'<path d="M0,0V{_HEIGHT}H{_WIDTH}" fill="none" stroke="black"/>'
    yield f'<text y="-15" font-size="14">{escape(title)}</text>'
    yield f'<text x="-5" y="10" text-anchor="end">{peak}</text>'
    for quarter in range(5):
        label = f"{samples[-1].at * quarter / 4:.1f} s"
        yield f'<text x="{_WIDTH * quarter // 4}" y="{_HEIGHT + 18}" text-anchor="middle">{label}</text>'
