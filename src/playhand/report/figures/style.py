"""Okabe and Ito's colours. Each series has its own hatch or marker too, for greyscale."""

COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000"]
GREY = "#E3E1DC"
SHADES = ["#8C8577", "#4D4942", "#C2B59B", "#6F7F86"]
"""For hands that have no name."""
HATCHES = ["", "//", "..", "xx", "--"]
MARKERS = "os^vDP*X<>ph"


def style(series: int) -> tuple[str, str]:
    """A colour and a marker. No two of the first 84 are alike."""
    return COLOURS[series % len(COLOURS)], MARKERS[series % len(MARKERS)]
