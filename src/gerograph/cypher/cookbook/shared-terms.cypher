// Specific GO terms that a gene shares with known genes, those with the most known genes first.
// A term's genes include those of the terms below it. `evidence` is the gene's own.
// $gene (gene, required): the gene to start from
// $max_genes (count, default 50): a term with more genes of this species is not specific
// $run (run, default latest if any): the run whose labels are the known genes
// $known (set, default labels of run): the known genes
// $limit (count, default 50): the most rows to return
MATCH (g:Gene {id: $gene}), (known:GeneSet {id: $known})
MATCH (g)-[a:ANNOTATED_WITH]->(:GOTerm)-[:WITHIN]->(t:GOTerm)
WITH g, known, t, a ORDER BY a.evidence
WITH g, known, t, collect(DISTINCT a.evidence) AS evidence
// The LIMIT gives up early on a general term.
WITH g, known, t, evidence, COLLECT {
  MATCH (t)<-[:WITHIN]-()<-[:ANNOTATED_WITH]-(other) WHERE other.taxon = g.taxon
  RETURN DISTINCT other LIMIT $max_genes + 1
} AS members
WHERE size(members) <= $max_genes
UNWIND members AS k
WITH g, known, t, evidence, size(members) AS genes, k
WHERE k <> g AND EXISTS { (k)-[:MEMBER_OF]->(known) }
WITH t, evidence, genes, coalesce(k.symbol, k.id) AS symbol ORDER BY symbol
RETURN t.id AS term, t.name AS name, genes, count(*) AS known, evidence,
  collect(symbol) AS known_genes
ORDER BY known DESC, genes, term LIMIT $limit
