"""Carrying out what was ticked and unticked, and saying what came of it."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress

from bot.cogs.story.proofreading.boxes import option_for
from bot.cogs.story.proofreading.tags import candidates, tag_of
from bot.engine.story.service.proofreading import Outline, Proof, Proofreader
from bot.games.protocol import Refusal
from bot.language import tr, trn
from bot.ui.incoming.call import Call
from bot.ui.message.text import plain


async def carry_out(
    call: Call, reader: Proofreader, outline: Outline, ticks: Mapping[str, bool]
) -> list[str]:
    """A passage that has changed since it was shown is left alone, and one refusal holds up no other."""
    proofreading = call.stories.proofreading
    found = await proofreading.proofs(reader, await asyncio.to_thread(candidates, list(outline), ticks))
    as_shown = {tag: each for each in found if (tag := tag_of(each.passage)) in ticks}
    done, refused = Counter[tuple[bool, bool]](), dict[str, list[Proof]]()
    for tag, proof in as_shown.items():
        was_out, goes_out = proof.passage.left_out, ticks[tag]
        if was_out and goes_out:
            continue
        try:
            await (proofreading.leave_out if goes_out else proofreading.keep)(reader, proof.passage)
        except Refusal as refusal:
            refused.setdefault(plain(str(refusal)), []).append(proof)
        else:
            call.reply.saved = True
            done[was_out, goes_out] += 1
    said = _outcome(left_out=done[False, True], put_back=done[True, False], kept=done[False, False])
    said += [_on_refused(proofs, reason) for reason, proofs in refused.items()]
    return said + _on_changed(len(ticks) - len(as_shown))


def _outcome(*, left_out: int, put_back: int, kept: int) -> list[str]:
    said = [
        trn(
            "I left **{n}** passage out of the story. You can untick it to put it back.",
            "I left **{n}** passages out of the story. You can untick any to put it back.",
            left_out,
        ),
        trn("I put **{n}** passage back.", "I put **{n}** passages back.", put_back),
        trn(
            "**{n}** post stays, and I will not take it for chatter again.",
            "**{n}** posts stay, and I will not take them for chatter again.",
            kept,
        ),
    ]
    return list(compress(said, (left_out, put_back, kept))) or [tr("Nothing was changed.")]


def _on_refused(proofs: Sequence[Proof], reason: str) -> str:
    return trn(
        "I could not change **{n}** passage, “{first}”. {reason}",
        "I could not change **{n}** passages, of which the first is “{first}”. {reason}",
        len(proofs),
        first=plain(option_for(proofs[0]).label),
        reason=reason,
    )


def _on_changed(count: int) -> list[str]:
    said = trn(
        "**{n}** passage had changed since I showed it to you, so I did not touch it.",
        "**{n}** passages had changed since I showed them to you, so I did not touch them.",
        count,
    )
    return [said] if count else []
