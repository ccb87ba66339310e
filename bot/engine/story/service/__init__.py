"""The story service: the one way in which a cog reaches what is stored of a story."""

from collections.abc import Mapping

from bot.engine.engine import Engine
from bot.engine.story.gathering.gatherer import Gatherer
from bot.engine.story.gathering.history import History
from bot.engine.story.manuscript import Manuscript
from bot.engine.story.service.claims import Claims
from bot.engine.story.service.consent import Consent
from bot.engine.story.service.details import Details
from bot.engine.story.service.editing import Editing
from bot.engine.story.service.pictures import Pictures
from bot.engine.story.service.portraits import Portraits
from bot.engine.story.service.presence import Presence
from bot.engine.story.service.proofreading import Proofreading
from bot.engine.story.service.reader import Reader
from bot.engine.story.service.saying import Saying
from bot.engine.story.service.threads import Threads
from bot.engine.story.storyline import Storyline
from bot.store.queries.story.stories import TableLocation
from bot.store.queries.story.writers import Claim

__all__ = ["Claim", "Stories", "TableLocation"]


class Stories:
    def __init__(self, engine: Engine, storylines: Mapping[str, Storyline], history: History) -> None:
        manuscript = Manuscript(engine, storylines)
        self.authorship, self.is_adult, self.forget = (
            manuscript.authorship,
            manuscript.is_adult,
            manuscript.forget,
        )
        self.timeline = manuscript.timeline
        self.gatherer = Gatherer(manuscript, history)
        self.reader = Reader(manuscript)
        self.editing = Editing(manuscript)
        self.saying = Saying(manuscript, self.editing)
        self.consent = Consent(manuscript, self.editing)
        self.proofreading = Proofreading(manuscript, self.editing)
        self.claims = Claims(manuscript)
        self.portraits = Portraits(manuscript)
        self.pictures = Pictures(manuscript, self.editing)
        self.details = Details(manuscript)
        self.threads = Threads(manuscript, self.gatherer)
        self.presence = Presence(engine, self.gatherer)
