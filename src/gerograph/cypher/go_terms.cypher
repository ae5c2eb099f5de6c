// Every GO term.
MATCH (t:GOTerm)
WHERE t.layer IS NOT NULL
RETURN t.id AS term, t.name AS name, t.namespace AS namespace
