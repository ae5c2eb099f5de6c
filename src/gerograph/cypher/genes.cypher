// The genes of a species.
MATCH (g:Gene)
WHERE g.taxon = $taxon AND g.layer IS NOT NULL
RETURN g.id AS gene, g.symbol AS symbol, g.type AS type, g.groups AS groups
