"""The practice table: the real bot on simcord's simulated Discord, played in a page of our own."""
