"""Charts drawn as SVG on the server.

Places are percentages, so that text keeps its size at any width.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import template
from django.utils.formats import number_format

register = template.Library()

Values = Sequence[float | None]
MOST_LABELS = 5
MOST_DOTS = 40


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float
    shares: bool

    @classmethod
    def fitting(cls, values: list[float], shares: bool, from_zero: bool) -> "Scale":
        """About four round steps that hold all the values."""
        low, high = min(values, default=0), max(values, default=0)
        low = min(low, 0) if from_zero else low
        rough = (high - low) / 4 or (0.25 if shares else 1)
        if not shares and all(value == int(value) for value in values):
            rough = max(rough, 1)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(
            unit * factor
            for factor in (1, 2, 2.5, 5, 10)
            if unit * factor >= rough and (factor != 2.5 or shares)
        )
        low = math.floor(low / step) * step
        return cls(low, max(math.ceil(high / step - 1e-9) * step, low + step), step, shares)

    def y(self, value: float) -> float:
        return 100 * (self.high - value) / (self.high - self.low)

    def text(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.shares:
            return f"{round(value * 100, 1):g}%"
        return number_format(
            int(value) if value == int(value) else round(value, 3), force_grouping=True
        )

    def ticks(self) -> list[dict[str, Any]]:
        values = [
            self.low + self.step * n for n in range(round((self.high - self.low) / self.step) + 1)
        ]
        return [{"y": self.y(value), "text": self.text(value)} for value in values]


def _frame(
    title: str, labels: Sequence[Any], series: Mapping[str, Values], scale: Scale
) -> dict[str, Any]:
    """What both kinds of chart have: axes, a legend, and the same figures as a table for screen
    readers.
    """
    every = (
        1
        if sum(len(str(label)) + 2 for label in labels) <= 48
        else math.ceil(len(labels) / MOST_LABELS)
    )
    ticks = scale.ticks()
    return {
        "title": title,
        "names": list(series),
        "ticks": ticks,
        "widest": max((tick["text"] for tick in ticks), key=len),
        "labels": [
            {"x": _middle(place, len(labels)), "text": label}
            for place, label in enumerate(labels)
            if place % every == (len(labels) - 1 - every // 2) % every
        ],
        "rows": [
            (label, [scale.text(values[n]) for values in series.values()])
            for n, label in enumerate(labels)
        ],
    }


def _middle(place: int, count: int) -> float:
    return 100 * (place + 0.5) / count


def _known(series: Mapping[str, Values]) -> list[float]:
    return [value for values in series.values() for value in values if value is not None]


@register.inclusion_tag("charts/chart.html")
def bar_chart(
    title: str, labels: Sequence[Any], series: Mapping[str, Values], shares: bool = False
) -> dict[str, Any]:
    """A group of bars for each label.

    `series` maps up to four names to a value, or None, for each label.
    """
    scale = Scale.fitting(_known(series), shares, from_zero=True)
    width = min(76 / max(len(labels) * len(series), 1), 12)
    bars = [
        {
            "series": number + 1,
            "x": _middle(place, len(labels)) + width * (number - len(series) / 2),
            "y": scale.y(max(value, 0)),
            "width": width * 0.92,
            "height": abs(scale.y(value) - scale.y(0)),
            "text": f"{labels[place]}, {name}: {scale.text(value)}",
        }
        for number, (name, values) in enumerate(series.items())
        for place, value in enumerate(values)
        if value
    ]
    return _frame(title, labels, series, scale) | {"bars": bars}


@register.inclusion_tag("charts/chart.html")
def line_chart(
    title: str,
    labels: Sequence[Any],
    series: Mapping[str, Values],
    shares: bool = False,
    from_zero: bool = True,
) -> dict[str, Any]:
    """A line for each series, through evenly spaced labels."""
    scale = Scale.fitting(_known(series), shares, from_zero)
    lines = []
    for number, (name, values) in enumerate(series.items(), 1):
        dots = [
            {
                "x": _middle(n, len(labels)),
                "y": scale.y(value),
                "text": f"{labels[n]}, {name}: {scale.text(value)}",
            }
            for n, value in enumerate(values)
            if value is not None
        ]
        points = " ".join(f"{dot['x']:.2f},{dot['y']:.2f}" for dot in dots)
        lines.append(
            {"series": number, "points": points, "dots": dots if len(dots) <= MOST_DOTS else []}
        )
    return _frame(title, labels, series, scale) | {"lines": lines}
