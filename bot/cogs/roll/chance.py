"""Where free rolls get their faces."""

import secrets

_SPARE_BITS = 8


def throw(count: int, sides: int) -> tuple[int, ...]:
    """One uniform draw among all outcomes, read off as digits: the system is asked once, not once a die."""
    outcomes = sides**count
    size = (outcomes.bit_length() + _SPARE_BITS + 7) // 8
    fair = 256**size // outcomes * outcomes
    while (drawn := int.from_bytes(secrets.token_bytes(size))) >= fair:
        pass  # The few values past the last whole multiple would favour low faces.
    faces = []
    for _ in range(count):
        drawn, face = divmod(drawn, sides)
        faces.append(face + 1)
    return tuple(faces)
