"""Where Discord is, how to get a token from it, and the links that install the bot."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)

WHERE_TOKENS_ARE = """\
To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy it.
     On the same page, turn on Message Content Intent, so that players' chat can go into their book."""

HOW_TO_GET_A_TOKEN = f"""{WHERE_TOKENS_ARE}
  3. Run `tableside init` and paste it (in a checkout: `make init`), or set DISCORD_TOKEN."""

BAD_TOKEN = (
    "Discord did not accept the token. It must be the one from your application's Bot page at "
    "https://discord.com/developers/applications, not the client secret or public key. "
    "Choose Reset Token there, then run `tableside init`."
)


def server_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def account_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, scopes=["applications.commands"]) + "&integration_type=1"
