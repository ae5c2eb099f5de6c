"""Feature families: from the results of Cypher to sparse matrices with named columns."""
