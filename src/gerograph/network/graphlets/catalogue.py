"""The 30 connected graphs of two to five nodes, and their 73 orbits as Przulj numbers them."""

from dataclasses import dataclass

# A graphlet's edges, as pairs of digits, and then the orbit of each of its nodes.
_GRAPHLETS = (
    ("01", (0, 0)),
    ("01 12", (1, 2, 1)),
    ("01 02 12", (3, 3, 3)),
    ("01 12 23", (4, 5, 5, 4)),
    ("01 02 03", (7, 6, 6, 6)),
    ("01 12 23 03", (8, 8, 8, 8)),
    ("01 02 12 03", (11, 10, 10, 9)),
    ("01 02 12 03 13", (13, 13, 12, 12)),
    ("01 02 03 12 13 23", (14, 14, 14, 14)),
    ("01 12 23 34", (15, 16, 17, 16, 15)),
    ("01 02 03 34", (21, 19, 19, 20, 18)),
    ("01 02 03 04", (23, 22, 22, 22, 22)),
    ("01 02 12 03 14", (26, 26, 25, 24, 24)),
    ("01 02 12 03 34", (30, 29, 29, 28, 27)),
    ("01 02 12 03 04", (33, 32, 32, 31, 31)),
    ("01 12 23 34 04", (34, 34, 34, 34, 34)),
    ("01 12 23 03 04", (38, 37, 36, 37, 35)),
    ("01 02 12 03 13 04", (42, 41, 40, 40, 39)),
    ("01 02 12 03 04 34", (44, 43, 43, 43, 43)),
    ("01 02 12 03 13 34", (48, 48, 46, 47, 45)),
    ("02 03 04 12 13 14", (50, 50, 49, 49, 49)),
    ("01 12 23 03 04 14", (53, 53, 51, 51, 52)),
    ("01 02 03 04 12 13 14", (55, 55, 54, 54, 54)),
    ("01 02 03 12 13 23 04", (58, 57, 57, 57, 56)),
    ("01 02 03 04 12 23 34", (61, 59, 60, 60, 59)),
    ("02 03 04 12 13 14 23", (63, 63, 64, 64, 62)),
    ("01 02 03 12 13 23 04 14", (67, 67, 66, 66, 65)),
    ("01 02 03 04 12 23 34 14", (69, 68, 68, 68, 68)),
    ("01 02 12 03 13 23 04 14 24", (71, 71, 71, 70, 70)),
    ("01 02 03 04 12 13 14 23 24 34", (72, 72, 72, 72, 72)),
)

# How many orbits each depends on, itself included: the table of Milenkovic and Przulj (2008).
DEPENDENCIES = (
    *(1, 2, 2, 2, 3, 4, 3, 3, 4, 3, 4, 4, 4, 4, 3, 4, 6, 5, 4, 5, 6, 6, 4, 4, 4),
    *(5, 7, 4, 6, 6, 7, 4, 6, 6, 6, 5, 6, 7, 7, 5, 7, 6, 7, 6, 5, 5, 6, 8, 7, 6),
    *(6, 8, 6, 9, 5, 6, 4, 6, 6, 7, 8, 6, 6, 8, 7, 6, 7, 7, 8, 5, 6, 6, 4),
)


@dataclass(frozen=True)
class Orbit:
    """A graphlet, and one of its nodes that is in the orbit."""

    size: int
    edges: tuple[tuple[int, int], ...]
    root: int


def _orbits() -> tuple[Orbit, ...]:
    found = {}
    for text, numbers in _GRAPHLETS:
        edges = tuple((int(pair[0]), int(pair[1])) for pair in text.split())
        for node, number in enumerate(numbers):
            found[number] = Orbit(len(numbers), edges, node)
    return tuple(found[number] for number in sorted(found))


ORBITS = _orbits()
