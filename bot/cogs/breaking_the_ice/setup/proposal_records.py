"""The words of a proposal, where the panel cannot hold them."""

from collections.abc import Iterator

from bot.cogs.breaking_the_ice import proposal_text
from bot.engine.change import Change
from bot.engine.events import Proposed, Withdrawn
from bot.engine.play.referee import proposed_move
from bot.games.breaking_the_ice import moves
from bot.games.breaking_the_ice.stages import Game
from bot.games.protocol import Tagged
from bot.language import tr
from bot.ui.message.text import bold, quote


def proposals(change: Change[Game]) -> Iterator[str]:
    """All the words of a proposal that the panel cuts short, or that is taken off the panel unagreed."""
    made = Proposed() in change.events
    table = change.table if made else change.before
    if not table.body.proposal or not (made or any(isinstance(e, Withdrawn) for e in change.events)):
        return
    text, fits = _proposal_text(proposed_move(table))
    if text and fits != made:
        name = bold(table.body.proposal.name)
        yield tr("{name} proposes:", name=name) if made else tr("{name} had proposed:", name=name)
        yield quote(text)


def _proposal_text(move: Tagged | None) -> tuple[str, bool]:
    """A proposal's text, and whether the panel shows all of it."""
    match move:
        case moves.SetTone(setting=setting) | moves.SetSetting(setting):
            return setting, len(setting) <= proposal_text.SETTING_SHOWN
        case moves.SetTraits():
            text = proposal_text.traits_in(move)
            return text, len(text) <= proposal_text.TRAITS_SHOWN
    return "", True
