"""What a long-running process needs besides the games: logging in, logs, metrics and a clean stop."""
