// The drugs that act on some genes.
MATCH (d:Drug)-[r:TARGETS]->(g:Gene)
WHERE g.id IN $genes AND r.layer IS NOT NULL
RETURN g.id AS gene, d.id AS id, r.drug_name AS drug, r.action AS action,
       r.mechanism AS mechanism, r.source AS source
