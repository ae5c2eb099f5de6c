// The given terms and every term below them.
UNWIND $terms AS term_id
MATCH (:GOTerm {id: term_id})<-[w:WITHIN]-(t:GOTerm)
WHERE w.layer IS NOT NULL
RETURN DISTINCT t.id AS term
