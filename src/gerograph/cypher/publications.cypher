// How many distinct papers each gene's annotations cite, leaving out some terms and evidence.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[a:ANNOTATED_WITH]->(t:GOTerm)
WHERE a.layer IS NOT NULL AND a.pubmed IS NOT NULL
  AND NOT t.id IN $without_terms AND NOT a.evidence IN $without_evidence
UNWIND a.pubmed AS paper
RETURN g.id AS gene, count(DISTINCT paper) AS value
