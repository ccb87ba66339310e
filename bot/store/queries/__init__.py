"""The reads and writes of a running bot."""
