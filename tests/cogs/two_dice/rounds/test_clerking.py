"""What a Round costs its Narrator."""

from dataclasses import replace
from gettext import NullTranslations

import pytest

from bot.cogs.two_dice.rounds import headed_text
from bot.games.protocol import Refusal
from bot.language.catalogs import ENGLISH, LANGUAGES
from tests.support.adventure import create, create_npcs, picked
from tests.support.club import form_controls


class Clerk:
    """Counts the interactions that the bot receives from the Narrator."""

    def __init__(self, club):
        self.count, self._narrator = 0, club.ada.id
        club.bot.add_listener(self._heard, "on_interaction")

    async def _heard(self, interaction):
        self.count += interaction.user.id == self._narrator


async def test_a_narrated_round_of_seven_with_three_wounds_costs_twelve_and_a_bare_one_four(party):
    ada, players = party.ada, [party.ben, party.cleo, party.player("Dan"), party.player("Eve")]
    for player, name in zip(players[2:], ("Wren", "Zoë"), strict=True):
        await create(player, name, 8, 8)
    await create_npcs(ada, "Wight", 1, 10, 10)
    await ada.slash("round start")
    clerk = Clerk(party)
    for player in players:
        await player.slash("act", type="force")
    await (await ada.press("Force")).fill()
    await ada.press("Post and next Round")
    assert clerk.count <= 4

    clerk.count = 0
    for player in players:
        await player.slash("act", type="force")
    form = await ada.tool("Roll for NPCs")
    await form.fill(
        force=picked(form, "force", "Goblin 1"),
        finesse=picked(form, "finesse", "Goblin 2"),
        consort=picked(form, "consort", "Wight"),
        intents="Goblin 1: Club\nGoblin 2: Dart\nWight: Wail",
    )
    form = await ada.press("Narrate all")
    boxes = {
        key: form.shown(key).replace("):", "): So it goes.") or "So it goes."
        for key in form_controls(form.modal)
    }
    await form.fill(**boxes)
    for attacker, target in (("Goblin 1", "Mira"), ("Wight", "Oskar"), ("Wren", "Wight")):
        form = await ada.press("Deal harm")
        await form.fill(line=picked(form, "line", attacker), who=picked(form, "who", target), cause="A cut")
    told = (await ada.press("Post and next Round")).public
    assert clerk.count == 12
    assert told.count("> So it goes.") == 7
    for name, action_type, intent in (("Goblin 1", "Force", "Club"), ("Wight", "Consort", "Wail")):
        assert told.split(f"**{name}** · {action_type}")[1].splitlines()[1] == f"“{intent}”"
    assert [c.label for c in (await party.table()).state.characters if c.harms] == ["Mira", "Oskar", "Wight"]


async def test_a_small_round_has_a_box_for_each_action_and_a_late_roll_spoils_none(party):
    await party.ada.slash("round start")
    party.will_roll(4, 5, 4, 1)
    await party.ben.slash("act", type="force")
    await party.ada.slash("round resolve")
    form = await party.ada.press("Narrate all")
    await party.cleo.slash("act", type="force")
    await form.fill(line1="She heaves.")
    lines = (await party.table()).state.unposted
    assert [(line.who.name, line.narration) for line in lines] == [("Oskar", ""), ("Mira", "She heaves.")]


class Russian(NullTranslations):
    def gettext(self, message):
        return {"success": "простой\N{NO-BREAK SPACE}успех"}.get(message, message)


async def test_narration_goes_under_its_heading_in_another_language(party, monkeypatch):
    monkeypatch.setitem(LANGUAGES, ENGLISH, replace(LANGUAGES[ENGLISH], catalog=Russian()))
    await create_npcs(party.ada, "Rat", 6, 6, 6)
    await party.ada.slash("round start", characters="Rat")
    party.will_roll(*[4, 1] * 6)
    await party.ada.slash("act", type="force")
    form = await party.ada.press("Narrate all")
    *_, key = form_controls(form.modal)
    assert form.shown(key).startswith("Rat 5 (простой\N{NO-BREAK SPACE}успех):")
    await form.fill(**{key: form.shown(key).replace("):", "): It bites.", 2)})
    assert [line.narration for line in (await party.table()).state.unposted] == [""] * 4 + ["It bites."] * 2


async def test_every_heading_has_one_short_line_and_names_that_start_alike_stay_apart(party):
    name = "Sergeant Ottoline of the Third "
    for last, count in (("Watch", 13), ("Gate", 1), ("Wall", 1)):
        await create_npcs(party.ada, name + last, count, 6, 6)
    await party.ada.slash("round start", characters=", ".join(name + x for x in ("Watch", "Gate", "Wall")))
    party.will_roll(*[4, 4] * 15)
    await (await party.ada.press("Force")).fill()
    form = await party.ada.press("Narrate all")
    *keys, last = form_controls(form.modal)
    headings = [heading for key in keys for heading in form.shown(key).splitlines()]
    assert (len(headings), max(map(len, headings))) == (12, 35)
    await form.fill(**{last: form.shown(last).replace("Gate (overwhelming):", "Gate (overwhelming): Halt!")})
    told = [line.who.name for line in (await party.table()).state.unposted if line.narration]
    assert told == [name + "Gate"]


async def test_a_told_round_gives_a_groups_intent_once_and_the_log_gives_it_for_each(party):
    await party.ada.slash("round start")
    await party.ada.slash("act", type="force", character="Goblin", intent="Swarm")
    assert (await party.ada.press("Post and end")).public.count("Swarm") == 1
    assert (await party.ben.slash("table log")).text.count("Swarm") == 2


def test_text_under_a_damaged_heading_is_refused_and_not_given_to_its_neighbour():
    headings = ["Rat 1:", "Rat 10:"]
    typed = "Rat 10: bites\nRat 10: again\n\nRat 1:\nflees"
    assert headed_text.split(typed, headings) == {"Rat 10:": "bites\nRat 10: again", "Rat 1:": "flees"}
    for text, why in (
        ("Rat 1: flees\nRat10 bites", "cannot find “Rat 10:”"),
        (f"Oh\n{typed}", "stands above"),
    ):
        with pytest.raises(Refusal, match=why):
            headed_text.split(text, headings)


async def test_an_npc_is_taken_out_in_one_press_at_once_or_with_the_chosen_action(party):
    await party.ada.slash("round start")
    party.will_roll(4, 2, 4, 5, 4, 6)
    await party.ben.slash("act", type="force")
    await party.ada.slash("act", type="force")
    at_once = await party.ada.press("Take out Goblin 1")
    assert "**Goblin 1** is taken out" in at_once.public
    assert "~~Goblin 1 · Force~~" in at_once.private
    await party.ada.press("· Mira")
    assert (await party.ada.press("Take out Goblin 2")).public == ""
    summary = (await party.ada.press("Post and end")).messages[-2].content
    for told in ("**Mira** · ✅", "**Goblin 2** is taken out", "~~Goblin 1 ·", "~~Goblin 2 ·"):
        assert summary.count(told) == 1
    assert "is told" not in await party.panel()


async def test_an_extra_falls_at_their_mark_on_either_track_with_no_question_asked(party):
    await (await party.ada.slash("character create", extra=2)).fill(name="Rat", action="6", approach="6")
    assert "out of the game" not in await party.ada.slash("harm", character="Rat")
    assert "out of the game" in (await party.ada.slash("harm", character="Rat", track="stress")).public


async def test_a_group_is_healed_in_one_form(party):
    for track in ("wound", "stress"):
        await party.ada.slash("harm", character="Goblin, Mira", track=track, number=2)
    await (await party.ada.slash("heal", character="Goblin")).fill(what="wounds")
    assert [len(c.marks) for c in (await party.table()).state.characters] == [2, 0, 1, 1]
