"""Where free rolls get their faces."""

import secrets


def throw(count: int, sides: int) -> tuple[int, ...]:
    """One uniform draw among all outcomes, read off as digits: the system is asked once, not once a die."""
    drawn = secrets.randbelow(sides**count)
    faces = []
    for _ in range(count):
        drawn, face = divmod(drawn, sides)
        faces.append(face + 1)
    return tuple(faces)
