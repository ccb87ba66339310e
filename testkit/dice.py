class Scripted:
    """Dice that show the faces a test names, in order. Like the real ones, a purpose keeps its face."""

    def __init__(self, *faces):
        self.queue = list(faces)
        self.shown = {}

    def will_show(self, *faces):
        self.queue.extend(faces)

    def roll(self, sides, purpose, seat):
        if (purpose, sides) not in self.shown:
            assert self.queue, f"no face was scripted for {purpose}"
            self.shown[purpose, sides] = self.queue.pop(0)
        assert 1 <= self.shown[purpose, sides] <= sides
        return self.shown[purpose, sides]

    def faces(self, seed, sides, purpose):
        return self.roll(sides, purpose, 0)


class SeededSecrets:
    """Stands in for the `secrets` module."""

    def __init__(self, luck):
        self.randbelow = luck.randrange
        self.token_hex = lambda size: luck.randbytes(size).hex()
