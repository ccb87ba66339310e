"""What someone who has been away from an adventure needs to know."""
