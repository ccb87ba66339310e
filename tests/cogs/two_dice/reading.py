async def every_page(narrator):
    """The Narrator's list, unescaped."""
    pages = [await narrator.slash("round resolve")]
    while "[More ▶]" in pages[-1]:
        pages.append(await narrator.press("More ▶"))
    assert all(len(page.messages) == 1 for page in pages)
    return [page.private.replace("\\", "") for page in pages]


async def downloaded(player, command, **options):
    attachment = (await player.slash(command, **options)).messages[0].attachments[0]
    return (await attachment.read()).decode()


async def books(player):
    """Both editions, since each shows something that the other does not."""
    return "".join([await downloaded(player, "table keepsake", edition=each) for each in ("dice", "story")])
