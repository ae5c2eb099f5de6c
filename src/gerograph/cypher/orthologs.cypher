// Each gene's orthologs, once per source.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[r:ORTHOLOG_OF]-(o:Gene)
WHERE r.layer IS NOT NULL
RETURN g.id AS gene, o.id AS ortholog, o.symbol AS symbol, o.taxon AS taxon, r.source AS source
