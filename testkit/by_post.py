"""A whole romance as two people play it by post: a paragraph of chat, then a command or a button.

The dice are the table's own, so the players look at the Turn to decide what to do next.
"""

from bot.games.breaking_the_ice.stages import Saves
from bot.games.breaking_the_ice.turn_state import Turn

TURNS_A_DATE = (4, 5, 4)
SETTING = "A ferry town, out of season.\nThe last boat goes at nine."
MARA = {"name": "Mara", "colour": "sea green"}
JON = {"name": "Jon", "colour": "rust", "switch": "Never left home"}
MARAS_WEB = "sea, night, denim", "rivet, bridge, toll", "coin, well, rope", "knot, bread, dawn"
JONS_WEB = "iron, gate, orchard", "wasp, jam, kitchen", "radio, forecast, gale", "lamp, moth, wool"
TRAITS = (
    {
        "self": "Restless\nLaughs too loudly",
        "work": "Night baker\nNever throws a crust away",
        "play": "Swims in winter",
    },
    {
        "self": "Patient\nBad at goodbyes",
        "work": "Third-generation ferryman",
        "play": "Chess by post\nWhistles hymns",
    },
)
DOUBTS = "She has a one-way ticket to Lisbon and has not told him. He has not put the ring back on, or away."
SHARED = ("Both read the last page first", "Neither can sleep before a storm", "They talk to the seals")


def interactions(club):
    """How many commands, presses and forms the bot has answered."""
    return sum(request.path.endswith("/callback") for request in club.env.http_requests)


async def next_form(player, **answers):
    await (await player.slash("date next")).fill(**answers)


async def set_up(club, *, pasted=False):
    """From the invitation to the first Turn. A couple who bring webs bring their Setting too."""
    await club.ada.slash("date start", partner=club.ben)
    await club.ben.press("Accept")
    await to_first_turn(club.ada, club.ben, pasted=pasted)


async def to_first_turn(ada, ben, *, pasted=False, chat=True):
    for player in (ada, ben):
        await player.press("Keep my posts")
    pace = {"webs": "pasted", "setting": SETTING} if pasted else {"webs": "three"}
    await next_form(ada, genre="Romantic comedy", rating="G", **pace)
    await ben.press("Agree")
    if chat:
        await ben.say("I think mine works on the boats.")
    await (_paste_webs if pasted else _grow_webs)(ada, ben)
    await next_form(ada, **TRAITS[0], conflict="Leaves for Lisbon in a month")
    await next_form(ben, **TRAITS[1], conflict="Still wears his wedding ring")
    if not pasted:
        await next_form(ben, setting=SETTING)
        await ada.press("Agree")
    await ben.press("Ada opens")


async def _paste_webs(ada, ben):
    await next_form(ada, **MARA, web="\n".join(MARAS_WEB))
    await next_form(ben, **JON, web=" -> ".join(", ".join(JONS_WEB).split(", ")[:11]))


async def _grow_webs(ada, ben):
    await next_form(ada, **MARA, word0=MARAS_WEB[0])
    await next_form(ben, **JON, word0=MARAS_WEB[1], word1=JONS_WEB[0])
    await next_form(ada, word0=MARAS_WEB[2], word1=JONS_WEB[1])
    await ada.say("Orchard! So he has a garden.")
    await next_form(ben, word0=MARAS_WEB[3], word1=JONS_WEB[2])
    await next_form(ada, word1=JONS_WEB[3])


async def three_dates(club):
    """From the first Turn to the closing questions."""
    for date, turns in enumerate(TURNS_A_DATE, 1):
        for number in range(1, turns + 1):
            active, guide = await play_turn(club)
            await guide.press("Next Turn" if number < turns else "End the Date")
        await _settle(club, active)
        if date == 2:
            await next_form(active, doubts=DOUBTS)
            await guide.press("Begin Date 3")


async def play_turn(club):
    """The Guide gives Bonus dice, a Compatibility and, every other Turn, the Conflict. Then Re-Rolls."""
    game = (await club.table()).state
    turn, shared = game.stage, game.sheet.compatibilities
    active, guide = (club.ben, club.ada) if turn.active else (club.ada, club.ben)
    scene = f"scene {turn.date}.{turn.number}"
    await active.say(
        f"In {scene} the rain has stopped, and there is warm bread under a coat. It was meant to come with "
        "a speech, practised all the way down Chapel Street, and the speech has gone."
    )
    await guide.say(
        f"An answer to {scene}: a laugh, and half of the loaf handed back. “Rye. You have been asking.”"
    )
    await guide.choose("3 Bonus dice", *["3 Conflict dice"] * (turn.number % 2), *shared[:1])
    if (turn := await _turn(club)) and turn.successes < 4 and turn.rerolls_left:
        await active.say(f"In {scene} the flask tips over, all down the one good shirt, and the vet sees.")
        await guide.press(f"Give {turn.rerolls_left} Re-Rolls" if turn.rerolls_left > 1 else "Give a Re-Roll")
    if (turn := await _turn(club)) and turn.successes >= 4 and len(shared) < len(SHARED):
        await (await active.press("Make a Compatibility")).fill(name=SHARED[len(shared)])
    elif turn:
        await active.press("Raise Attraction" if turn.successes >= 3 else "End the Turn")
    await active.say(
        f"And so {scene} ends, with the lights of the last boat going out past the skerry, and neither of "
        "them in any hurry to say that it is late."
    )
    return active, guide


async def _turn(club):
    stage = (await club.table()).state.stage
    return stage if isinstance(stage, Turn) else None


async def _settle(club, player):
    """Tries to save one of the levels that failed their roll."""
    if isinstance((await club.table()).state.stage, Saves):
        await (await player.press("Tell of a setback")).fill(setback="Missed the boat")
    if isinstance((await club.table()).state.stage, Saves):
        await player.press(" fade")
    if (await club.table()).state.stage.kind == "before_second_date":
        await player.press("Begin Date 2")


async def close(club):
    await next_form(club.ada, together="Yes", love0="On the ferry", will_last="Who knows")
    await next_form(club.ben, love1="At the first crumb")
    await club.ben.press("Close the story")
    await club.ada.press("Agree")
