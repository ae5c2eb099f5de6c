"""The parts of the formats that hold a row of values for each gene."""
