// The genes of a set.
MATCH (g:Gene)-[m:MEMBER_OF]->(s:GeneSet)
WHERE s.name = $name AND s.taxon = $taxon AND m.layer IS NOT NULL
RETURN g.id AS gene, g.symbol AS symbol, m.sources AS sources
