"""What the bot sends to someone who asked for it: reminders and DMs."""
