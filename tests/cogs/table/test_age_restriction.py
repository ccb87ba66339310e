"""On the stand-in, as simcord has no age-restricted channels."""

from bot.app import create_bot


async def test_an_adult_game_moves_only_to_an_age_restricted_channel_or_a_thread_of_one(standin, settings):
    await standin.attach(create_bot(settings))
    guild = standin.guild()
    ada = standin.player("Ada", guild.channel("late", nsfw=True))
    await ada.slash("adventure start")
    await ada.slash("table safety")
    await ada.press("Rated R")
    [file] = (await ada.slash("table export")).messages[0].files.items()
    assert "age-restricted" in (await ada.at(guild.channel()).slash("table import", file=file)).private
    in_thread = ada.at(ada.channel.thread())
    await in_thread.slash("table import", file=file)
    assert "The Rating is **R**" in await in_thread.slash("table safety")


async def test_an_adult_game_stops_while_its_channel_is_not_age_restricted(standin, settings):
    await standin.attach(create_bot(settings))
    channel = standin.guild().channel("late", nsfw=True)
    ada, ben = standin.player("Ada", channel), standin.player("Ben", channel)
    await ada.slash("adventure start")
    await ada.slash("table safety")
    await ada.press("Rated NC-17")

    def restrict(nsfw):
        channel.nsfw = nsfw
        channel.dispatch("CHANNEL_UPDATE", channel.payload())

    restrict(False)
    await ada.slash("table list")
    for attempt in (
        ben.slash("character create"),
        ben.slash("table log"),
        ada.slash("table show"),
        ada.slash("table keepsake"),
        ada.press("1. Keepsake"),
        ada.press("Pause"),
    ):
        assert "no longer age-restricted" in (await attempt).private
    assert (await ada.slash("table export")).messages[-1].files
    restrict(True)
    assert (await ben.slash("character create")).modal
    restrict(False)
    await ada.slash("table end")
    assert "has ended" in (await ada.press("End the game")).public
    assert not channel.history()[-1].embeds
