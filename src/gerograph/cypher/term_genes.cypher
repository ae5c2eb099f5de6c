// The genes of a species that are annotated directly to each of some terms.
UNWIND $terms AS term_id
MATCH (t:GOTerm {id: term_id})<-[a:ANNOTATED_WITH]-(g:Gene)
WHERE g.taxon = $taxon AND a.layer IS NOT NULL
RETURN DISTINCT t.id AS term, g.id AS gene
