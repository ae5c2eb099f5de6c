// The arrows between the boxes of a species' KEGG maps.
MATCH (a:MapEntry)-[r:LEADS_TO]->(b:MapEntry)
WHERE r.network = $network AND a.taxon = $taxon AND r.layer IS NOT NULL
RETURN a.pathway AS pathway, a.id AS entry, b.id AS target
