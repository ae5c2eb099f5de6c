"""Refuses counts that would overflow or take days, before they start."""

from gerograph.errors import GerographError

MOST_STEPS = 2e13  # several hours of one core


def require_64_bits(largest_count: int, work: str, most_partners: int) -> None:
    if largest_count >= 2**63:
        raise GerographError(
            f"{work} could overflow 64-bit counts, as one node has {most_partners:,} partners. "
            "Use a network without such a hub."
        )


def require_time(steps: float, work: str, advice: str) -> None:
    if steps > MOST_STEPS:
        raise GerographError(
            f"{work} would take up to {steps:.0e} steps, and the limit is {MOST_STEPS:.0e}, "
            f"which is hours of work. The network is too dense. {advice}"
        )
