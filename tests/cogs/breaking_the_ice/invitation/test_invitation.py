from dataclasses import replace

from bot.cogs.breaking_the_ice import inspire_button
from bot.engine.table import Actor, Sitter
from bot.games.breaking_the_ice.rules import RULES
from bot.games.breaking_the_ice.stages import Conflicts
from bot.store.queries import invitations
from testkit.romance import JON, MARA, game_at


async def test_only_the_invited_partner_can_accept(club):
    seen = await club.ada.slash("date start", partner=club.ben)
    assert "erased" in seen.public
    assert "Emily Care Boss" in seen.public
    for other in (club.ada, club.cleo):
        assert "for someone else" in (await other.press("Accept")).private
    assert await club.table() is None
    await club.ben.press("Accept")
    assert [sitter.name for sitter in (await club.table()).body.sitters] == ["Ada", "Ben"]


async def test_an_invitation_can_be_declined_or_cancelled(club):
    await club.ada.slash("date start", partner=club.ben)
    assert "declined" in (await club.ben.press("Decline")).public
    await club.ada.slash("date start")
    assert "for someone else" in (await club.ben.press("Cancel")).private
    assert "cancelled" in (await club.ada.press("Cancel")).public
    assert await club.table() is None


async def test_an_invitation_lapses(club, monkeypatch):
    monkeypatch.setattr(invitations, "LAPSES_AFTER", 120)
    await club.ada.slash("date start", partner=club.ben)
    await club.env.advance_time(121)
    assert "lapsed" in (await club.ben.press("Accept")).private
    assert await club.table() is None


async def test_the_caller_confirms_whoever_answers_an_open_invitation(club):
    await club.ada.slash("date start")
    assert "your own invitation" in (await club.ada.press("I'll play")).private
    await club.cleo.press("I'll play")
    await club.ada.press("Keep looking")
    await club.ben.press("I'll play")
    assert "for someone else" in (await club.ben.press("Play with Ben")).private
    await club.ada.press("Play with Ben")
    table = await club.table(club.channel.threads[0])
    assert [sitter.user_id for sitter in table.body.sitters] == [club.ada.id, club.ben.id]


async def test_one_account_plays_both_seats_and_needs_no_agreement(club):
    await club.ada.slash("date start", partner=club.ada)
    await (await club.ada.slash("date next")).fill(genre="Noir")
    for name in ("Mara", "Jon"):
        await (await club.ada.slash("date next")).fill(name=name, colour="red")
    await (await club.ada.press("Jon: Add a word")).fill(word1="brick")
    assert [len(character.web) for character in (await club.table()).state.sheet.characters] == [0, 1]


async def test_several_couples_play_at_once_each_in_a_thread(club):
    dan, fay = club.player("Dan", create_public_threads=True), club.player("Fay")
    eve = club.player("Eve", create_private_threads=True)
    await club.cleo.slash("date start", partner=dan)
    await club.ada.slash("date start", partner=club.ben)
    await club.ben.press("Accept")
    await dan.press("Accept")
    assert "already running" in (await eve.slash("date start", partner=fay)).private
    await eve.press("In a private thread")
    await fay.press("Accept")
    first, second = club.channel.threads
    await (await dan.at(first).slash("date next")).fill(genre="Western")
    assert "Western" in await club.panel(first)
    assert "Western" not in await club.panel(second) + await club.panel()
    assert (await club.table(second)).users == {eve.id, fay.id}


async def test_someone_who_plays_alone_sees_the_credit_and_the_terms(club):
    await club.ada.slash("date start", partner=club.ada)
    assert "Emily Care Boss" in await club.panel()
    assert "fictional adults" in await club.panel()


async def test_someone_who_plays_alone_gets_ideas_for_the_character_who_needs_them(club, monkeypatch):
    asked = []
    monkeypatch.setattr(inspire_button, "inspire", lambda topic, sheet, who: asked.append(who) or ["An idea"])
    game = game_at(Conflicts(), characters=(MARA, replace(JON, conflict="")))
    actor = Actor(club.ada.id, "Ada", club.channel.id, 0, guild_id=club.guild.id)
    await club.engine.open(club.channel.id, RULES, actor, [Sitter(club.ada.id, "Ada")] * 2, game)
    await club.ada.slash("table show")
    await club.ada.press("Inspire me")
    assert asked == [1]
