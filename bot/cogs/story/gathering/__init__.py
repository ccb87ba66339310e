"""Reading the players' posts from the channel, in the background or for someone who is waiting."""
