"""What is to be rolled. These types are part of a stored roll."""

from bot.games.protocol import record

MOST_DICE = 1000
MOST_SIDES = 1000
MOST_MODIFIER = 1_000_000
LONGEST_EXPRESSION = 200


@record
class Pool:
    """Dice of one kind."""

    count: int
    sides: int
    keep: int = 0
    """How many count: the highest if positive, the lowest if negative, and all if 0."""
    subtracted: bool = False

    def __str__(self) -> str:
        if not self.keep:
            return f"{self.count}d{self.sides}"
        return f"{self.count}d{self.sides}k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"


@record
class Expression:
    pools: tuple[Pool, ...]
    modifier: int = 0
    target: int = 0
    """The face from which a die is a Success, if one was asked for."""

    def __str__(self) -> str:
        """The canonical form."""
        text = ""
        for pool in self.pools:
            text += f"{'-' if pool.subtracted else '+'}{pool}"
        if self.modifier:
            text += f"{self.modifier:+}"
        return f"{text[1:]}>={self.target}" if self.target else text[1:]

    @property
    def succeeds_from(self) -> int:
        """The target, or 5 for d6 that are added together. 0 where no die is judged."""
        if self.target:
            return self.target
        for pool in self.pools:
            if pool.sides != 6 or pool.subtracted:
                return 0
        return 5
