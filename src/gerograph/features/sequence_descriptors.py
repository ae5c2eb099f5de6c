"""Numbers that describe a protein's sequence, as R's `Peptides` and `protr` define them."""

from itertools import combinations

import numpy as np

from gerograph.arrays import Floats, Integers

_WATER = 18.01524
# Each residue's average mass in daltons, and its five z-scales (Sandberg et al. 1998).
_RESIDUES = {
    "A": (71.0788, 0.24, -2.32, 0.60, -0.14, 1.30),
    "C": (103.1388, 0.84, -1.67, 3.75, 0.18, -2.65),
    "D": (115.0886, 3.98, 0.93, 1.93, -2.46, 0.75),
    "E": (129.1155, 3.11, 0.26, -0.11, -3.04, -0.25),
    "F": (147.1766, -4.22, 1.94, 1.06, 0.54, -0.62),
    "G": (57.0519, 2.05, -4.06, 0.36, -0.82, -0.38),
    "H": (137.1411, 2.47, 1.95, 0.26, 3.90, 0.09),
    "I": (113.1594, -3.89, -1.73, -1.71, -0.84, 0.26),
    "K": (128.1741, 2.29, 0.89, -2.49, 1.49, 0.31),
    "L": (113.1594, -4.28, -1.30, -1.49, -0.72, 0.84),
    "M": (131.1926, -2.85, -0.22, 0.47, 1.94, -0.98),
    "N": (114.1038, 3.05, 1.62, 1.04, -1.15, 1.61),
    "P": (97.1167, -1.66, 0.27, 1.84, 0.70, 2.00),
    "Q": (128.1307, 1.75, 0.50, -1.44, -1.34, 0.66),
    "R": (156.1875, 3.52, 2.50, -3.50, 1.99, -0.17),
    "S": (87.0782, 2.39, -1.07, 1.15, -1.39, 0.67),
    "T": (101.1051, 0.75, -2.18, -1.12, -1.46, -0.40),
    "V": (99.1326, -2.59, -2.64, -1.54, -0.85, -0.02),
    "W": (186.2132, -4.36, 3.94, 0.59, 3.44, -1.59),
    "Y": (163.1760, -2.54, 2.44, 0.43, 0.04, -1.47),
}
# Seven properties, each of which sorts the residues into three classes (Dubchak et al. 1995).
_CLASSES = {
    "hydrophobicity": ("RKEDQN", "GASTPHY", "CLVIMFW"),
    "volume": ("GASTPDC", "NVEQIL", "MHKFRYW"),
    "polarity": ("LIFWCMVY", "PATGS", "HQRKNED"),
    "polarizability": ("GASDT", "CPNVEQIL", "KMHFRYW"),
    "charge": ("KR", "ANCQGHILMFPSTWYV", "DE"),
    "secondary_structure": ("EALMQKRH", "VIYCWFT", "GNPSD"),
    "solvent_accessibility": ("ALFCGIVW", "RKQEND", "MSPTHY"),
}
_PERCENTS = np.array([0, 25, 50, 75, 100])
_PAIRS = list(combinations(range(3), 2))

AMINO_ACIDS = "".join(_RESIDUES)
NAMES = [
    *("length", "molecular_weight", "z1", "z2", "z3", "z4", "z5"),
    *(f"share_of_{residue}" for residue in AMINO_ACIDS),
    *(f"{name}_composition_{c + 1}" for name in _CLASSES for c in range(3)),
    *(f"{name}_transition_{a + 1}{b + 1}" for name in _CLASSES for a, b in _PAIRS),
    *(f"{n}_distribution_{c + 1}_at_{p}" for n in _CLASSES for c in range(3) for p in _PERCENTS),
]

_VALUES = np.array(list(_RESIDUES.values()))
_IN_CLASS = np.array(
    [[residue in members for residue in AMINO_ACIDS] for x in _CLASSES.values() for members in x]
)
_CODES = np.zeros(128, np.int64)
_CODES[list(AMINO_ACIDS.encode())] = range(len(AMINO_ACIDS))


def descriptors(sequence: str) -> Floats:
    """In the order of `NAMES`. The sequence has two or more residues, all of `AMINO_ACIDS`."""
    codes = _CODES[np.frombuffer(sequence.encode(), np.uint8)]
    length, kinds = len(codes), len(AMINO_ACIDS)
    counts = np.bincount(codes, minlength=kinds)
    mass, *z_scales = counts @ _VALUES / length
    steps = np.bincount(codes[:-1] * kinds + codes[1:], minlength=kinds**2).reshape(kinds, kinds)
    between = _IN_CLASS @ (steps + steps.T) @ _IN_CLASS.T / (length - 1)
    transitions = [between[p + a, p + b] for p in range(0, len(between), 3) for a, b in _PAIRS]
    return np.concatenate(
        [
            [length, mass * length + _WATER, *z_scales],
            counts / length,
            _IN_CLASS @ counts / length,
            transitions,
            _distributions(codes, _IN_CLASS @ counts).ravel(),
        ]
    )


def _distributions(codes: Integers, sizes: Integers) -> Floats:
    """How far along, in percent, each class has its first member, a quarter, ... and all."""
    places = np.nonzero(_IN_CLASS[:, codes])[1] + 1  # class by class
    wanted = np.maximum(sizes[:, None] * _PERCENTS // 100, 1) + (sizes.cumsum() - sizes)[:, None]
    found = places.take(wanted - 1, mode="clip")
    return np.where(sizes[:, None] > 0, 100 * found / len(codes), 0)
