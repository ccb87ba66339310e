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
