import pytest

from gerograph.features.leak_check import find_leak, parameters_of

END = " RETURN g.id AS gene, 'f' AS feature"


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (g:Gene)-[:MEMBER_OF]->(s)",
        "MATCH (g:Gene)-[:`MEMBER_OF`]->(s)",
        r"MATCH (g:Gene)-[:MEMBER\u005fOF]->(s)",
        "MATCH (g:Gene)-[:IN_PATHWAY|SCORED]-(s)",
        "MATCH (g:Gene), (s:GeneSet)",
        "MATCH (g:Gene) WHERE g.genage_score > 0.5",
        "MATCH (g:Gene {genage_rank: 1})",
        "MATCH (g:Gene) WITH g, g {.genage_rank} AS m",
        "MATCH (g:Gene)-->(s)",
        "MATCH (g:Gene)--(s)",
        "MATCH (g:Gene)<--(s)",
        "MATCH (g:Gene)- /* */ -(s)",
        "MATCH (g:Gene)\u2014\u2014(s)",
        "MATCH (g:Gene)--{1,2}(s)",
        "MATCH (g:Gene)--+(s)",
        "MATCH (g:Gene)-[r]->(s)",
        "MATCH (g:Gene)-[*1..2]-(s)",
        "MATCH (g:Gene)-[{layer: 'x'}]-(s)",
        "MATCH (g:Gene)-[r WHERE r.layer = 'x']-(s)",
        "MATCH (g:Gene)-[:!INTERACTS_WITH]-(s)",
        "MATCH (g:Gene)-[:INTERACTS_WITH|!IS_A]-(s)",
        "MATCH (g:Gene)-[:%]-(s)",
        "MATCH (g:Gene)-[:$('MEMBER' + '_OF')]-(s)",
        "MATCH (g:Gene)-[:IS_A|$any(['MEMBER_OF'])]-(s)",
        "MATCH (g:Gene) WHERE COUNT { (g)--() } > 3",
        "MATCH (g:Gene) WHERE g['genage' + '_score'] > 0",
        "MATCH (g:Gene) WITH g, 'genage_score' AS k WHERE g[k] > 0",
        "MATCH (g:Gene) WHERE head([g])['genage_score'] > 0",
        "MATCH (g:Gene) WHERE [g][0]['genage_score'] > 0",
        "MATCH (g:Gene) WHERE CASE WHEN true THEN g END['genage_score'] > 0",
        "MATCH (g:Gene) WITH g, g AS in WHERE in['genage_score'] > 0",
        "MATCH (g:Gene) WHERE any(then IN [g] WHERE then['genage_score'] > 0)",
        "MATCH (g:Gene) WHERE {values: g}.values['genage_score'] > 0",
        "MATCH (g:Gene) WITH g, ['genage_score'] AS k WHERE g[head(k)] > 0",
        "MATCH (g:Gene) WHERE size(keys(g)) > 7",
        "MATCH (g:Gene) WITH g, properties(g) AS p",
        "MATCH (g:Gene) WITH g, g {.*} AS p",
        "MATCH (g:Gene) CALL db.schema.visualization()",
        "MATCH (g:Gene) WHERE apoc.node.degree(g) > 3",
        "LOAD CSV FROM 'file:///x.csv' AS row MATCH (g:Gene)",
    ],
)
def test_refuses_what_could_read_labels(query):
    leak = find_leak("// A comment\n" + query + END, ["genage"])
    assert leak is not None
    assert leak.line == 2


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (g:Gene)-[r:INTERACTS_WITH]-(k:Gene) WHERE k.id IN $positives AND k <> g",
        "MATCH (g:Gene)-[:ANNOTATED_WITH]->(:GOTerm)-[:IS_A|PART_OF*0..3]->(t)",
        "MATCH (g:Gene)<-[r:INTERACTS_WITH {network: 'a'}]-(k) WHERE r.kind IN ['physical', 'x']",
        "MATCH (g:Gene)-[r:INTERACTS_WITH WHERE r.weight > 0.5]-(k)",
        "MATCH (g:Gene) // not MEMBER_OF, and no --> here\n WHERE g.name = 'Run --> keys(x)'",
        "MATCH (g:Gene) WITH g, split(g.name, ' ')[0] AS a, split(g.name, ' ')[1..3] AS b",
        "MATCH (g:Gene) WITH g, [x IN [1, 2] | x - -1] AS a, g.my_crispr_score AS b",
        "UNWIND $genes AS id MATCH (g:Gene {id: id}) CALL (g) { RETURN 1 AS one }",
        "MATCH (g:Gene) WITH g, [1, 2] AS v WHERE v[size(v) - 1] > v[size(v) / 2]",
        "MATCH (g:Gene) WHERE COUNT { (g)-[:IN_PATHWAY]->() } > 2",
        "MATCH (g:Gene)-[m:MEASURED_IN]->(d) UNWIND range(0, 3) AS i WITH g, m.values[i] AS v",
    ],
)
def test_accepts_ordinary_feature_queries(query):
    assert find_leak(query + END, ["genage"]) is None


def test_parameters_in_comments_and_strings_do_not_count():
    assert parameters_of("// $a\nRETURN '$b', $genes, $`positives`") == {"genes": 1, "positives": 1}
