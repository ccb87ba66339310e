"""Two Dice as the shared screens see it."""

from collections.abc import Sequence
from typing import Any, cast

from bot.cogs.two_dice import log, markdown, records
from bot.cogs.two_dice.characters.autocomplete import offstage_suggestions, suggestions
from bot.cogs.two_dice.characters.lookup import AdventureTable
from bot.cogs.two_dice.house_rules import change_house_rules, house_rules
from bot.cogs.two_dice.keepsake import AdventureTeller
from bot.cogs.two_dice.panel.screen import panel
from bot.cogs.two_dice.story import AdventureStoryline
from bot.cogs.two_dice.undo_warnings import lost_by_undo
from bot.engine.change import Change
from bot.games.protocol import Seat, Tagged
from bot.games.two_dice import events, harm, moves
from bot.games.two_dice.rules import RULES
from bot.games.two_dice.stages import InRound
from bot.language import tr
from bot.ui.message.text import clip, plain
from bot.ui.panel.presenter import Presenter, Record, proposer


class TwoDicePresenter(Presenter):
    rules = RULES
    prefix = "adventure"
    start_command = "/adventure start"
    story = AdventureStoryline()
    character_names = staticmethod(suggestions)
    teller = AdventureTeller
    panel = staticmethod(panel)
    unseen_names = staticmethod(offstage_suggestions)
    lost_by_undo = staticmethod(lost_by_undo)
    house_rules = staticmethod(house_rules)
    change_house_rules = staticmethod(change_house_rules)

    def records(self, change: Change[Any]) -> Sequence[Record]:
        return list(records.records(change))

    def tell(self, table: AdventureTable, event: Tagged) -> str:
        return log.tell(cast(events.Event, event), table.name_at)

    def seats_named(self, event: Tagged) -> list[Seat]:
        if isinstance(event, events.Given):
            return [event.character.who.seat]
        return [event.seat] if isinstance(event, events.AwaySet) else []

    def heading(self, event: Tagged) -> str:
        return markdown.scene(event.number, event.title) if isinstance(event, events.SceneOpened) else ""

    def is_tallied(self, purpose: str) -> bool:
        """A random pick among a track's free numbers is no die that a character rolled."""
        return not purpose.endswith(harm.RANDOM_PICK)

    def proposal(self, table: AdventureTable, move: Tagged) -> str:
        """Only a Contest within a Round is ever proposed."""
        assert isinstance(move, moves.StartContest)
        parties = markdown.names(c.who for c in table.state.characters if c.id in move.characters)
        who, parties = proposer(table), clip(parties, 400)
        return markdown.joined(
            tr(
                "{player} proposes to let this Round's rolls decide a Contest between {names}.",
                player=who,
                names=parties,
            ),
            tr("At stake: {stakes}", stakes=plain(move.stakes)) if move.stakes else "",
        )

    def copyable(self, table: AdventureTable, seats: Sequence[Seat]) -> list[tuple[str, int]]:
        """A group of like NPCs is listed once, by the first of them."""
        state, theirs = table.state, dict[str, int]()
        for each in (*state.characters, *state.offstage, *(gone.character for gone in state.departed[::-1])):
            if each.who.seat in seats or each.lent_by in seats:
                label = f"{each.who.name} · {markdown.dice_of(each)} · {state.title or RULES.name}"
                theirs.setdefault(label, each.id)
        return list(theirs.items())

    def left_untold(self, table: AdventureTable) -> str:
        stage = table.state.stage
        if not (isinstance(stage, InRound) and table.state.unposted):
            return ""
        return tr(
            "Round {number} has actions that are not posted. `/round resolve` posts them.",
            number=stage.round.number,
        )
