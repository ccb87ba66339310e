"""A short game of Breaking the Ice that goes to its ending whatever the dice show."""

import itertools

ENDING = "The end."
_PRESSED_FIRST = (
    "Close the story",
    "Roll Attraction",
    "End the Date",
    "End the Turn",
    "Let it fade",
    "Ada opens",
)


class Evening:
    def __init__(self, standin, shard=0):
        self.channel = standin.guild(shard).channel()
        self.ada, self.ben = (standin.player(name, self.channel) for name in ("Ada", "Ben"))
        self._numbers = itertools.count()

    async def begin(self):
        await self.ada.slash("date start", partner=self.ben)
        await self.ben.press("Accept")
        return self

    async def play_until(self, words=ENDING):
        for player in itertools.islice(itertools.cycle((self.ada, self.ben)), 200):
            if words in self.channel.transcript():
                return
            await self._step(player)
        raise AssertionError(f"the game never showed {words!r}:\n{self.channel.history()[-1]}")

    async def _step(self, player):
        panel = next(message for message in reversed(self.channel.history()) if message.components)

        if "Agree" in _labels(panel):
            await player.press("Agree", panel)
            return
        seen = await player.slash("date next")
        if seen.modal:
            await seen.fill(**{key: self._answer(key, c) for key, c in seen.form_controls().items()})
            return
        panel = next(message for message in reversed(self.channel.history()) if message.components)
        if label := next((wanted for wanted in _PRESSED_FIRST if wanted in _labels(panel)), None):
            await player.press(label, panel)

    def _answer(self, key, control):
        if "options" in control:
            return "PG" if key == "rating" else None
        lines = 2 if key == "self" else 1  # A character needs four Traits.
        return "\n".join(f"word {next(self._numbers)}" for _ in range(lines))


def _labels(message):
    return "\n".join(label for label, _, _ in message.controls())
