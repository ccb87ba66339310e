"""How much of a phone the bot takes in a romance."""

import itertools
from dataclasses import replace

import pytest

from bot.games.breaking_the_ice.sheet import Category, Character, Trait
from bot.games.breaking_the_ice.stages import Ending, Traits
from bot.games.breaking_the_ice.turn_state import Awards, CompatibilityDice, Die, Request, Turn
from bot.practice import pages
from testkit import by_post
from testkit.romance import JON, MARA, seat_couple
from tests.support.club import Club, Player

TALLEST_PANEL = 560
LARGEST_SHARE = 0.3

_HEIGHTS = """messages => messages.map(m => ({
  bot: m.ariaLabel == 'Tableside',
  height: m.offsetHeight + parseFloat(getComputedStyle(m).marginTop),
  text: m.innerText,
}))"""


class PracticeClub(Club):
    """The practice table's players, with the HTML of each panel that their moves have drawn."""

    def __init__(self, guild, channel):
        self.env, self.guild, self._dice, self._practice = guild.env, guild.handle, None, guild
        self.channel = self.guild.create_text_channel(channel)
        self.ada, self.ben, self.cleo = (Watched(self, each, self.channel) for each in guild.players.values())
        self.panels = []

    async def keep_panel(self):
        """Alone, and with the tallest header that it can have."""
        if table := await self.table():
            self._practice.answers_to[table.panel_id] = "Ada used /date next"
            self._practice.dismissed = set(self.env.backend.messages[self.channel.id]) - {table.panel_id}
            view = await pages.view(self._practice, self.cleo.member, str(self.channel.id))
            self.panels.append(view["parts"]["messages"])
            self._practice.dismissed = set()
            del self._practice.answers_to[table.panel_id]


class Watched(Player):
    async def see(self, action):
        seen = await super().see(action)
        await self.club.keep_panel()
        return seen


def played(server, play):
    async def in_its_turn():
        async with server.guild.turn():
            await play(club := PracticeClub(server.guild, "romance"))
            return club

    return server.call(in_its_turn())


def too_tall(table, panels, more_than=20):
    table.page.evaluate(
        """panels => document.getElementById('messages').insertAdjacentHTML(
          'afterend', `<div id=panels style="position: absolute; width: 100%">${panels.join('')}</div>`)""",
        panels,
    )
    measured = table.page.locator("#panels .message").evaluate_all(_HEIGHTS)
    assert len(measured) == len(panels) > more_than
    assert all(panel["height"] > 200 for panel in measured)
    return [panel for panel in measured if panel["height"] > TALLEST_PANEL]


def test_a_romance_by_post_is_mostly_its_players_words_and_every_panel_fits_a_phone(table, server):
    async def play(club):
        await by_post.set_up(club)
        await by_post.three_dates(club)
        await by_post.close(club)
        assert len((await club.table()).state.sheet.compatibilities) == 3

    club = played(server, play)
    table.enter("Start afresh")
    table.switch_to("Cleo")
    table.page.evaluate(f"location.hash = '{club.channel.id}'")
    table.page.locator("#channels [aria-current=page]", has_text="romance").wait_for()
    messages = table.messages.evaluate_all(_HEIGHTS)
    share = sum(m["height"] for m in messages if m["bot"]) / sum(m["height"] for m in messages)
    assert 0.1 < share <= LARGEST_SHARE
    assert any("At stake" in panel for panel in club.panels)
    assert all(
        "vivid telling" in panel for panel in club.panels if "Date 1" in panel and "3 Bonus dice" in panel
    )
    assert too_tall(table, club.panels) == []


def dice(*faces):
    return tuple(map(Die, faces))


def crowded_turns(date):
    """Each point of a Turn at which the panel is at its fullest, with the Attraction that the Date allows."""
    failed = dice(*[1] * (2 * date))
    begun = Turn(date, 1 if date > 1 else 3, 0, failed)
    shared = tuple(CompatibilityDice(index, dice(1, 2)) for index in range(2))
    yield replace(begun, attraction=())
    yield begun
    yield replace(begun, attraction=dice(5, 5, 5) + failed[3:])
    yield replace(begun, bonus=dice(1), compatibilities=shared)
    yield replace(begun, request=Request(Awards(3, 0, True)), with_guide=True)
    for bonus, conflict in itertools.product(
        (dice(5), dice(5, 1, 1)), (dice(), dice(5, 5, 1), dice(5, 5, 5))
    ):
        yield replace(begun, bonus=bonus, conflict=conflict, compatibilities=shared)


SHORT_TRAITS = "Restless", "Laughs too loudly", "Night baker", "Swims in winter"
LONG_TRAITS = (
    "Superstitious about gulls and ladders",
    "Cannot leave a letter unanswered",
    "Plays the concertina very badly",
    "Bakes through the night for the town",
    "Swims off the slipway all winter",
    "Forgot to call back, and then again",
    "Missed the last boat on purpose",
)


@pytest.mark.parametrize("traits", [SHORT_TRAITS, LONG_TRAITS], ids=["short", "long"])
def test_a_crowded_turn_fits_a_phone_with_its_traits_whole(table, server, traits):
    mara = replace(
        MARA,
        name="Morag MacAllister",
        traits=tuple(Trait(Category.SELF, text) for text in traits),
        conflict="Has bought a one-way ticket to Lisbon, and keeps it in the flour bin where nobody looks",
    )
    sheet = {"characters": (mara, JON), "compatibilities": by_post.SHARED, "doubts": by_post.DOUBTS * 2}

    async def play(club):
        for number, turn in enumerate(turn for date in (1, 2, 3) for turn in crowded_turns(date)):
            club.channel = club.guild.create_text_channel(f"turn-{number}")
            await seat_couple(club, turn, permanent=2 * turn.date, **sheet)
            if turn.bonus_left > 1 and turn.is_rewarded:  # So that the panel opens with a result.
                club.will_roll(1)
                await club.ben.at(club.channel).press("Bonus die")

    table.enter("Start afresh")
    panels = played(server, play).panels
    assert too_tall(table, panels) == []
    assert all(" · ".join(traits) in panel for panel in panels)


def test_seven_proposed_traits_and_an_ending_with_whole_compatibilities_fit_a_phone(table, server):
    traits = {
        "self": "Says exactly what she thinks, too late\nSuperstitious about gulls and ladders",
        "work": "Runs her late father's chip van\nVolunteer on the lifeboat\nKeeps the harbour's books",
        "play": "Flies home-made kites in bad weather\nSwims at dawn all through the winter",
        "conflict": "She swore never to date anyone with a return ticket",
    }
    shared = (
        "Both trust the shipping forecast more than they trust people",
        "Neither can throw away a broken thing, or leave it unmended",
        "Both still talk aloud to their dead fathers on the way home",
    )

    async def play(club):
        await seat_couple(club, Traits(), characters=(Character("Mara", "blue"), Character("Jon", "rust")))
        await (await club.ben.press("Jon's Traits")).fill(
            **traits | {"work": "Relief postman\nMends bicycles"}
        )
        await (await club.ada.press("Mara's Traits")).fill(**traits)
        assert "7 Traits" in club.panels[-1]
        club.channel = club.guild.create_text_channel("ending")
        await seat_couple(club, Ending(), compatibilities=shared)
        ada, ben = club.ada.at(club.channel), club.ben.at(club.channel)
        assert all(text in club.panels[-1] for text in shared)
        for player, answer in ((ada, "Yes"), (ben, "Never")):
            await (await player.press("Answer")).fill(together=answer, will_last=answer)
        assert all(text in club.panels[-1] for text in shared)
        for player, love in ((ada, "love0"), (ben, "love1")):
            await (await player.press("Answer")).fill(
                together=f"Yes, says {player.name}, though he keeps the room in Carlisle",
                will_last=f"For as long as the ferry runs, says {player.name}",
                **{love: "On the headland, when the kite went into the sea"},
            )
        await ada.press("Close the story")

    table.enter("Start afresh")
    assert too_tall(table, played(server, play).panels, more_than=5) == []
