"""Tableside. Only `bot.app.create_bot` and `bot.settings.Settings` are offered to other programs."""
