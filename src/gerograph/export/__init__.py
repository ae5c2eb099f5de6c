"""The graph in other systems' formats, and scores on other people's graphs."""
