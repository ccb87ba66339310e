"""Carrying out what was ticked and unticked, and saying what came of it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.cogs.story.proofreading.boxes import option_for
from bot.cogs.story.proofreading.tags import candidates, tag_of
from bot.engine.story.passage import Passage
from bot.engine.story.service.proofreading import Proofreader
from bot.games.protocol import Refusal
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.incoming.explanations import explain
from bot.ui.message.text import plain


async def carry_out(call: Call, reader: Proofreader, ticks: Mapping[str, bool]) -> list[str]:
    """A passage that has changed since it was shown is left alone, and one refusal holds up no other."""
    proofreading = call.stories.proofreading
    found = await proofreading.stored(reader, candidates(await proofreading.outline(reader), ticks))
    as_shown = {tag: each for each in found if (tag := tag_of(each)) in ticks}
    done, refused = Counter[tuple[bool, bool]](), dict[str, list[Passage]]()
    for tag, passage in as_shown.items():
        if ticks[tag] and passage.left_out:
            continue
        try:
            await (proofreading.leave_out if ticks[tag] else proofreading.keep)(reader, passage)
        except Refusal as refusal:
            refused.setdefault(explain(refusal, committed=False), []).append(passage)
        else:
            call.reply.saved = True
            done[passage.left_out, ticks[tag]] += 1
    said = _outcome(left_out=done[False, True], put_back=done[True, False], kept=done[False, False])
    said += [_on_refused(reader, passages, reason) for reason, passages in refused.items()]
    return said + _on_changed(len(ticks) - len(as_shown))


def _outcome(*, left_out: int, put_back: int, kept: int) -> list[str]:
    said = (
        (
            left_out,
            trn(
                "I left **{n}** passage out of the story.",
                "I left **{n}** passages out of the story.",
                left_out,
            ),
        ),
        (put_back, trn("I put **{n}** passage back.", "I put **{n}** passages back.", put_back)),
        (
            kept,
            trn(
                "**{n}** post stays, and I will not take it for chatter again.",
                "**{n}** posts stay, and I will not take them for chatter again.",
                kept,
            ),
        ),
    )
    return [sentence for count, sentence in said if count] or [tr("Nothing was changed.")]


def _on_refused(reader: Proofreader, passages: Sequence[Passage], reason: str) -> str:
    return trn(
        "I could not change **{n}** passage, “{first}”. {reason}",
        "I could not change **{n}** passages, of which the first is “{first}”. {reason}",
        len(passages),
        first=plain(option_for(reader, passages[0]).label),
        reason=reason,
    )


def _on_changed(count: int) -> list[str]:
    said = trn(
        "**{n}** passage had changed since I showed it to you, so I did not touch it.",
        "**{n}** passages had changed since I showed them to you, so I did not touch them.",
        count,
    )
    return [said] if count else []
