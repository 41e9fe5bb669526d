"""Disjoint sets of positions."""

from collections.abc import Iterable


class Groups:
    """Each position starts alone. A group goes by its lowest position, its leader."""

    def __init__(self) -> None:
        self._leaders: dict[int, int] = {}
        self._members: dict[int, list[int]] = {}

    def leader(self, at: int) -> int:
        leader = at
        while leader in self._leaders:
            leader = self._leaders[leader]
        if leader != at:
            self._leaders[at] = leader
        return leader

    def members(self, at: int) -> list[int]:
        return self._members.get(self.leader(at)) or [at]

    def join(self, one: int, other: int) -> int | None:
        """Unite two groups, and return the position that no longer leads one."""
        first, second = sorted((self.leader(one), self.leader(other)))
        if first == second:
            return None
        self._members.setdefault(first, [first]).extend(self._members.pop(second, [second]))
        self._leaders[second] = first
        return second

    def partition(self, positions: Iterable[int]) -> list[list[int]]:
        return [sorted(self._members.get(at, (at,))) for at in positions if at not in self._leaders]
