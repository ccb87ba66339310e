"""Messages and forms as plain data."""
