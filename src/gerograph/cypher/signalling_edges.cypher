// The directed relations of one signalling network.
MATCH (g:Gene)-[r:REGULATES]->(p:Gene)
WHERE r.network = $network AND g.taxon = $taxon AND r.layer IS NOT NULL
RETURN g.id AS gene, p.id AS partner, r.pathways AS pathways
