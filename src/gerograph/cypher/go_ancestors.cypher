// Each term with itself and all its ancestors. Joined to go_annotations, it propagates them.
UNWIND $terms AS term_id
MATCH (t:GOTerm {id: term_id})-[w:WITHIN]->(ancestor:GOTerm)
WHERE w.layer IS NOT NULL
RETURN t.id AS term, collect(ancestor.id) AS ancestors
