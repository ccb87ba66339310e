"""Tables that play themselves from what is on screen, one move at a time."""

import asyncio
from random import Random
from typing import Any

from benchmarks.stage import Exchange, Stage

_WORDS = ("harbour lights", "the last ferry", "warm bread", "stolen chips", "rain on tin", "a borrowed coat")

# What a couple presses, by preference. Those in one group are equally likely.
_PREFERRED = (
    ("Agree", "Accept|"),
    ("Make a Compatibility", "Raise Attraction"),
    ("Roll Attraction",),
    ("Give a Bonus die",),
    ("Give a Re-Roll",),
    ("Next Turn|", "Roll ", "Begin Date ", " opens", "Add a word", "Tell of a setback"),
    ("Propose", "Describe ", "Write ", "Name the doubts", "End the Date", "End the Turn"),
    ("Keepsake",),
)


def _is_panel(message: Any) -> bool:
    """In a long run a romance ends and another begins, whose players are asked about their posts."""
    return bool(message.components) and [label for label, *_ in message.controls()] != ["Keep my posts"]


class Table:
    """`said` gathers every interaction, and `moves` those that should have saved something."""

    def __init__(self, stage: Stage, chance: Random) -> None:
        self.stage, self.chance, self.channel = stage, chance, stage.channel()
        self.said: list[Exchange] = []
        self.moves: list[Exchange] = []

    async def move(self) -> None:
        raise NotImplementedError

    async def ask(self, exchange: Exchange) -> Exchange:
        self.said.append(exchange)
        await exchange.answered()
        return exchange

    async def make(self, exchange: Exchange, **answers: Any) -> None:
        """Sees a press through, with its form if it opens one."""
        if (await self.ask(exchange)).modal:
            exchange = await self.ask(exchange.fill(**(answers or self._answers(exchange))))
        self.moves.append(exchange)

    async def panel(self) -> Any:
        for _ in range(1000):
            if shown := [message for message in self.channel.history() if _is_panel(message)]:
                return shown[-1]
            await asyncio.sleep(0.003)
        return None

    def _answers(self, exchange: Exchange) -> dict[str, str]:
        boxes = [key for key, control in exchange.form_controls().items() if "options" not in control]
        return {key: "\n".join(self.chance.sample(_WORDS, 2 if key == "self" else 1)) for key in boxes}


class Romance(Table):
    def __init__(self, stage: Stage, chance: Random) -> None:
        super().__init__(stage, chance)
        self.ada, self.ben = (stage.player(name, self.channel) for name in ("Ada", "Ben"))

    async def move(self) -> None:
        panel = await self.panel()
        if panel is None or panel.content.startswith("The end"):
            self.channel.messages.clear()
            await self.ask(self.ada.slash("table show") if panel is None else self._invite())
            if (panel := await self.panel()) is None:  # The bot was too busy.
                return
        labels = [label for label, _, value in panel.controls() if value is None]
        if self.chance.random() < 0.4:
            self.ada.say("She laughs, and the ferry is late again.")
        label = self._choose(labels, panel.content)
        is_bens = label.startswith(("Ben", "Accept")) or (
            label.startswith("Give") and "Ada has" in panel.content
        )
        await self.make((self.ben if is_bens else self.ada).press(label, panel))

    def _invite(self) -> Exchange:
        return self.ada.slash("date start", partner=self.ben)

    def _choose(self, labels: list[str], gist: str) -> str:
        if "after Turn 5" in gist:
            return "End the Date"
        if "The ending" in gist and "Not this" not in labels:
            return "Close the story"
        for group in _PREFERRED:
            if found := [label for label in labels if any(part in f"{label}|" for part in group)]:
                return self.chance.choice(found)
        raise LookupError(f"Nothing to press among {labels}")


class Adventure(Table):
    """Four players against six goblins, Round after Round."""

    def __init__(self, stage: Stage, chance: Random) -> None:
        super().__init__(stage, chance)
        self.narrator = stage.player("Narrator", self.channel)
        self.party = [stage.player(name, self.channel) for name in ("Ada", "Ben", "Cleo", "Dan")]
        self.step = 0

    async def move(self) -> None:
        actors = [*self.party, self.narrator]
        at, self.step = self.step % (len(actors) + 1), self.step + 1
        if panel := await self.panel():
            if at < len(actors):
                kind = self.chance.choice(("Force", "Consort", "Finesse", "Engage"))
                await self.make(actors[at].press(kind, panel), intent=self.chance.choice(_WORDS))
            elif "Post and next Round" in (listed := await self.ask(self.narrator.slash("round resolve"))):
                await self.make(self.narrator.press("Post and next Round", listed.original))


class Roller(Table):
    def __init__(self, stage: Stage, chance: Random) -> None:
        super().__init__(stage, chance)
        self.player = stage.player("Ada", self.channel)

    async def move(self) -> None:
        await self.make(
            self.player.slash("roll", dice=self.chance.choice(("5d6", "2d6+1 # dodge", "d20", "4d6kh3")))
        )
