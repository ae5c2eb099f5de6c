"""How many ages the weights need. Look-ups import this, so it imports nothing."""

LEAST_AGES = 3
LEAST_AGES_FOR_A_TREND = 5  # a perfect trend over four has a two-sided p of 1/12
