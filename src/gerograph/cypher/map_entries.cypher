// The boxes of a species' KEGG maps, each with its genes.
MATCH (g:Gene)-[r:IN_ENTRY]->(e:MapEntry)
WHERE r.network = $network AND e.taxon = $taxon AND r.layer IS NOT NULL
RETURN e.id AS entry, e.pathway AS pathway, collect(g.id) AS genes
