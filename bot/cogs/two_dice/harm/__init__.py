"""Wounds, Stress and healing."""
