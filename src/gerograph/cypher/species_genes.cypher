// The genes that annotate one SBML model's species.
MATCH (s:Species)-[r:HAS_GENE]->(g:Gene)
WHERE s.network = $network AND r.layer IS NOT NULL
RETURN s.id AS node, g.id AS gene, g.symbol AS symbol, r.qualifier AS qualifier
