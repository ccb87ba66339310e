"""What a couple may agree to play differently."""

from typing import Annotated

from pydantic import Field

from bot.games.protocol import Invalid, record

SUCCESSES_NEEDED = range(2, 7)

Needed = Annotated[int, Field(ge=SUCCESSES_NEEDED[0], le=SUCCESSES_NEEDED[-1])]


@record
class HouseRules:
    for_attraction: Needed = 3
    for_compatibility: Needed = 4
    on_trust: bool = False
    """Whether the Active Player may take the dice that are otherwise the Guide's to give."""

    def __post_init__(self) -> None:
        if self.for_compatibility < self.for_attraction:
            raise Invalid("A Compatibility cannot take fewer Successes than Attraction.")
