"""The Rating, Lines, Veils and the pause."""

from typing import Any, Literal

from bot.engine import events
from bot.engine.moves import AddLimits, Pause, RemoveLimit, Resume, SetRating
from bot.engine.play.effect import Effect, by, consent_of, seated
from bot.engine.table import Actor, Limit, Table
from bot.games.protocol import Rating, Refusal
from bot.language import Plural, Text

MOST_LIMITS = 50


def pause(table: Table[Any], actor: Actor, _: Pause) -> Effect:
    seated(table, actor)
    if table.paused:
        raise Refusal("The game is already paused.")
    return Effect(table.but(paused_by=actor.user_id), [events.Paused()], author=None)


def resume(table: Table[Any], actor: Actor, _: Resume) -> Effect:
    if not table.paused:
        raise Refusal("The game is not paused.")
    entitled = table.users & {table.body.paused_by} or table.users
    if actor.user_id not in entitled and not actor.moderator:
        raise Refusal("Only whoever paused the game, or a member with Manage Channels, can resume it.")
    return Effect(table.but(paused_by=None, resumed_at=actor.at), [events.Resumed()], author=None)


def add_limits(table: Table[Any], actor: Actor, move: AddLimits) -> Effect:
    seated(table, actor)
    limits = table.body.limits
    asked: list[tuple[Literal["line", "veil"], str]] = [("line", text) for text in move.lines if text]
    asked += [("veil", text) for text in move.veils if text]
    if not asked:
        raise Refusal("Write at least one Line or Veil.")
    known = {(limit.sort, limit.text) for limit in limits}
    fresh = [pair for pair in dict.fromkeys(asked) if pair not in known]
    if not fresh:
        raise Refusal("That is on the table's list already.")
    if len(limits) + len(fresh) > MOST_LIMITS:
        raise Refusal(
            Plural(
                "A table holds {n} Line or Veil. Put several subjects in one.",
                "A table holds {n} Lines and Veils. Put several subjects in one.",
                MOST_LIMITS,
            )
        )
    # Numbers are never reused, so an old menu cannot remove a newer Line.
    first = max([table.version * MOST_LIMITS, *(limit.number for limit in limits)]) + 1
    added = [Limit(number, *pair) for number, pair in enumerate(fresh, first)]
    return Effect(table.but(limits=(*limits, *added)), [events.LimitAdded(a) for a in added], author=None)


def remove_limit(table: Table[Any], actor: Actor, move: RemoveLimit) -> Effect:
    seated(table, actor)
    gone = next((limit for limit in table.body.limits if limit.number == move.number), None)
    if gone is None:
        raise Refusal("That Line or Veil is no longer on the list.")
    after = table.but(limits=tuple(limit for limit in table.body.limits if limit != gone))
    return Effect(after, [events.LimitRemoved(gone)], by(table, actor), consent_of(table, table.seats))


def rate(table: Table[Any], actor: Actor, move: SetRating) -> Effect:
    seated(table, actor)
    rating = move.rating
    if rating == table.body.rating:
        raise Refusal("The Rating is {rating} already.", rating=rating)
    check_rating(rating, actor)
    everyone = consent_of(table, table.seats)
    after = table.but(rating=rating, has_adult_words=table.body.is_adult)
    return Effect(after, [events.Rated(rating)], by(table, actor), everyone)


def lacks_restriction(table: Table[Any], actor: Actor) -> bool:
    return table.body.is_adult and actor.age_restricted is False


def check_still_restricted(table: Table[Any], actor: Actor) -> None:
    if not lacks_restriction(table, actor):
        return
    if (rating := table.body.rating) and rating.adult:
        cause = Text(
            "This game is rated {rating}, and its channel is no longer age-restricted, so it cannot be "
            "played or read.",
            rating=rating,
        )
    else:
        cause = Text(
            "This game holds words that were written under an adult Rating, and its channel is not "
            "age-restricted, so it cannot be played or read."
        )
    raise Refusal(
        "{cause} Restore the restriction, or move the game with /table export and /table import. "
        "/table end still works.",
        cause=cause,
    )


def check_rating(rating: Rating | None, actor: Actor) -> None:
    if not (rating and rating.adult) or actor.age_restricted:
        return
    if actor.age_restricted is None:
        raise Refusal(
            "A game rated {rating} needs an age-restricted channel, and I cannot see whether this thread's "
            "is one. Give me View Channel there, or play in the channel itself.",
            rating=rating,
        )
    raise Refusal("A game rated {rating} needs an age-restricted channel, or a thread of one.", rating=rating)
