"""Text that would break out of any exported format that did not escape it."""

HOSTILE = '="a" \\" <b>&amp;</data> ; | > . ödd 🧬'
