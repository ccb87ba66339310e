"""What the Narrator does between the action: NPCs offstage, notes and scenes."""
