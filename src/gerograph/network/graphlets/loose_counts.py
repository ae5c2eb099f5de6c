"""For each orbit, a count that is cheap because it is loose.

It counts the ways to lay the orbit's graphlet on the graph with the root at a given node, where
further edges are ignored and two nodes of the graphlet may land on one. Such counts multiply
along a graphlet's branches. `static.py` turns them into exact ones.
"""

import numpy as np

from gerograph.arrays import Integers
from gerograph.network.graphlets.five_nodes import two_step_sums
from gerograph.network.graphlets.four_nodes import over_triangles, squares_and_cliques
from gerograph.network.graphlets.ordered import OrderedGraph


def loose_counts(graph: OrderedGraph, triangles: Integers, orbits: int) -> Integers:
    """A row per orbit. `triangles` is per link."""
    total, around, ends = graph.node_sums, graph.partner_sums, graph.ends
    degree = graph.degrees
    two_steps, forks = around(degree), around(degree**2)
    three_steps = around(two_steps)
    corner = total(triangles)
    tail, tailed_corner = around(corner), total(triangles * degree[ends])
    strips = over_triangles(graph, triangles)
    tip, spine = total(strips), total(triangles**2)
    squares, cliques = squares_and_cliques(graph)
    counts = [
        *(degree, two_steps, degree**2, corner),  # 0: edge, path, triangle
        *(three_steps, degree * two_steps, forks, degree**3, squares),  # 4: path, star, square
        *(tail, tailed_corner, degree * corner),  # 9: tailed triangle
        *(tip, spine, cliques),  # 12: diamond, clique
    ]
    if orbits == len(counts):
        return np.array(counts)

    def at_end(per_link: Integers) -> Integers:
        return total(per_link[graph.reverse])

    def facing(per_link: Integers) -> Integers:
        return total(over_triangles(graph, per_link))

    sums, pentagons = two_step_sums(graph, triangles)
    loops = total(sums.paths)
    end_degree = degree[ends]
    apex_degrees = over_triangles(graph, end_degree)
    counts += [
        # 15: path
        *(around(three_steps), degree * three_steps, two_steps**2),
        # 18: fork
        *(around(forks), around(degree * two_steps), degree * forks, degree**2 * two_steps),
        # 22: star
        *(around(degree**3), degree**4),
        # 24: triangle with tails at two corners
        *(around(tailed_corner), total(apex_degrees * end_degree), degree * tailed_corner),
        # 27: triangle with a long tail
        *(around(tail), degree * tail, total(triangles * two_steps[ends]), corner * two_steps),
        # 31: triangle with two tails at one corner
        *(around(degree * corner), total(triangles * end_degree**2), degree**2 * corner),
        # 34: pentagon
        pentagons,
        # 35: tailed square
        *(around(loops), total(sums.paths_by_degree), total(sums.paths * end_degree)),
        degree * loops,
        # 39: diamond with a tail on its spine
        *(around(spine), total(strips * end_degree), total(triangles**2 * end_degree)),
        degree * spine,
        # 43: bow tie
        *(total(triangles * corner[ends]), corner**2),
        # 45: diamond with a tail on a tip
        *(around(tip), facing(apex_degrees), degree * tip, total(triangles * apex_degrees)),
        # 49: two nodes that share three partners
        *(at_end(sums.paths_squared), total(sums.paths_squared)),
        # 51: house
        *(total(sums.paths_by_triangles), facing(sums.paths), total(triangles * sums.paths)),
        # 54: three triangles on one edge
        *(facing(triangles**2), total(triangles**3)),
        # 56: tailed clique
        *(around(cliques), total(sums.cliques * end_degree), degree * cliques),
        # 59: fan
        *(total(sums.shared_by_triangles), total(triangles * strips), at_end(triangles * strips)),
        # 62: diamond with a path between its tips
        *(at_end(sums.diamonds), total(sums.paths_by_shared), at_end(sums.paths_by_shared)),
        # 65: clique with a triangle on one edge
        *(facing(sums.cliques), total(sums.cliques_by_triangles), total(triangles * sums.cliques)),
        # 68: wheel
        *(total(sums.shared_squared), at_end(sums.shared_squared)),
        # 70: five-clique less an edge, five-clique
        *(at_end(sums.apexes), total(sums.cliques_squared), at_end(sums.linked_apexes)),
    ]
    return np.array(counts)
