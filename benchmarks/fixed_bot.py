"""The yardstick: a discord.py bot that answers every press with the same embed."""

import os

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def main() -> None:
    Route.BASE = os.environ["TABLESIDE_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["TABLESIDE_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None)
    embed = discord.Embed(title="A Turn", description="Two Successes, and three dice still to be had.")

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(embed=embed)

    client.run(os.environ["TABLESIDE_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
