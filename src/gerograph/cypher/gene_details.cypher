// What some genes are called, and their HGNC groups.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})
WHERE g.layer IS NOT NULL
RETURN g.id AS gene, g.symbol AS symbol, g.name AS name, g.groups AS groups
