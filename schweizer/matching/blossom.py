"""A matching with its duals and its nested blossoms."""

from dataclasses import dataclass, field

import numpy as np

from schweizer.matching.certificate import Certificate, OddSet
from schweizer.matching.graph import Integers

Edge = tuple[int, int]


@dataclass(eq=False, slots=True)
class Blossom:
    """A single vertex, or an odd cycle of smaller blossoms that is treated as one.

    Only `base` can be matched to the outside, and it lies in the first child. `links[i]` joins
    child i to the next one; the odd-numbered links are matched.
    """

    number: int
    base: int
    vertices: Integers
    children: list["Blossom"] = field(default_factory=list)
    links: list[Edge] = field(default_factory=list)
    parent: "Blossom | None" = None
    dual: int = 0

    def path_to_base(self, child: "Blossom") -> tuple[list["Blossom"], list[Edge]]:
        """The way round the cycle from `child` to the first one that has an even length."""
        start = self.children.index(child)
        if start % 2:
            return self.children[start:] + self.children[:1], self.links[start:]
        return self.children[start::-1], [(b, a) for a, b in reversed(self.links[:start])]


class Forest:
    """`duals[v]` includes the duals of the blossoms around v.

    An edge between two outermost blossoms therefore has the slack 2 cost - duals[a] - duals[b].
    """

    def __init__(self, mates: list[int], duals: Integers) -> None:
        self.mates = mates
        self.duals = duals
        vertices = np.arange(len(mates))
        self._blossoms = {v: Blossom(v, v, vertices[v : v + 1]) for v in range(len(mates))}
        self._outermost = vertices.copy()
        self._next_number = len(mates)

    def outermost(self, vertex: int) -> Blossom:
        return self._blossoms[self._outermost.item(vertex)]

    def shrink(self, children: list[Blossom], links: list[Edge]) -> Blossom:
        vertices = np.concatenate([child.vertices for child in children])
        blossom = Blossom(self._next_number, children[0].base, vertices, children, links)
        self._next_number += 1
        self._blossoms[blossom.number] = blossom
        self._outermost[vertices] = blossom.number
        for child in children:
            child.parent = blossom
        return blossom

    def dissolve(self, blossom: Blossom) -> None:
        del self._blossoms[blossom.number]
        for child in blossom.children:
            child.parent = None
            self._outermost[child.vertices] = child.number

    def match(self, one: int, other: int) -> None:
        """Matches two vertices, and rematches their blossoms inside so that they are the bases."""
        self.mates[one], self.mates[other] = other, one
        # Blossoms nest thousands deep, which rules out recursion.
        pending = [(self.outermost(one), one), (self.outermost(other), other)]
        while pending:
            top, vertex = pending.pop()
            child = self._blossoms[vertex]
            while child is not top and (blossom := child.parent) is not None:
                path, links = blossom.path_to_base(child)
                for step in range(1, len(links), 2):
                    a, b = links[step]
                    self.mates[a], self.mates[b] = b, a
                    pending += [(path[step], a), (path[step + 1], b)]
                turn = blossom.children.index(child)
                blossom.children = blossom.children[turn:] + blossom.children[:turn]
                blossom.links = blossom.links[turn:] + blossom.links[:turn]
                blossom.base = vertex
                child = blossom

    def certificate(self) -> Certificate:
        order: list[int] = []
        odd_sets = []
        pending = [blossom for blossom in self._blossoms.values() if blossom.parent is None]
        while pending:
            blossom = pending.pop()
            if not blossom.children:
                order.append(blossom.base)
            elif blossom.dual:
                odd_sets.append(
                    OddSet(len(order), len(order) + len(blossom.vertices), blossom.dual)
                )
            pending += blossom.children
        return Certificate(self.duals, order, odd_sets)
