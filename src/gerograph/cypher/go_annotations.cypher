// Each gene's direct GO terms, once per evidence code that is not left out.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[a:ANNOTATED_WITH]->(t:GOTerm)
WHERE a.layer IS NOT NULL AND NOT a.evidence IN $without_evidence
RETURN g.id AS gene, collect(t.id) AS feature
