"""The HTTP routes for threads and forum posts."""

from datetime import datetime

from testkit.standin.errors import ApiError
from testkit.standin.ids import APPLICATION_ID, LONG_AGO
from testkit.standin.rest import reachable, route
from testkit.standin.world import FORUM, PRIVATE_THREAD, TEXT


@route(r"POST /channels/(\d+)/threads")
def _start(standin, request, channel_id):
    channel, body = reachable(standin, channel_id), request.body
    if channel.kind == FORUM:
        return _post(channel, body, request.files)
    if channel.parent or (body["type"] == PRIVATE_THREAD and channel.kind != TEXT):
        raise ApiError(50024)
    channel.require("create_private_threads" if body["type"] == PRIVATE_THREAD else "create_public_threads")
    return channel.thread(body["name"], body["type"]).payload()


def _post(forum, body, files):
    forum.require("send_messages")
    names = {str(id_): name for name, id_ in forum.tags.items()}
    if not (applied := set(map(str, body.get("applied_tags", ())))) <= names.keys():
        raise ApiError(50035)
    post = forum.forum_post(body["name"], body["message"], files, tags=[names[id_] for id_ in applied])
    return post.payload() | {"message": post.messages[post.id].payload()}


@route(r"PATCH /channels/(\d+)")
def _archive(standin, request, thread_id):
    thread = reachable(standin, thread_id)
    if thread.owner_id != APPLICATION_ID or thread.locked:
        thread.require("manage_threads")
    thread.archive(request.body["archived"])
    return thread.payload()


@route(r"PUT /channels/(\d+)/thread-members/(\d+)")
def _add_member(standin, request, thread_id, user_id):
    if (thread := reachable(standin, thread_id)).archived:
        raise ApiError(50083)
    thread.add_member(int(user_id))


@route(r"GET /channels/(\d+)/thread-members/(\d+)")
def _member(standin, request, thread_id, user_id):
    if int(user_id) not in reachable(standin, thread_id).people:
        raise ApiError(10007)
    return {"id": thread_id, "user_id": user_id, "join_timestamp": LONG_AGO, "flags": 0}


@route(r"GET /guilds/(\d+)/threads/active")
def _active(standin, request, guild_id):
    guild = next((guild for guild in standin.guilds if guild.id == int(guild_id) and guild.has_bot), None)
    if guild is None:
        raise ApiError(50001)
    return _listing(guild.active_threads[::-1], False)


@route(r"GET /channels/(\d+)/threads/archived/(public|private)")
def _archived(standin, request, channel_id, kind):
    """The last to be archived comes first."""
    channel, before = reachable(standin, channel_id), request.query.get("before")
    channel.require("read_message_history", *["manage_threads"] * (kind == "private"))
    found = [t for t in channel.threads if t.archived and (t.kind == PRIVATE_THREAD) == (kind == "private")]
    found = [t for t in found if not before or t.archived_at < datetime.fromisoformat(before)]
    return _page(sorted(found, key=lambda thread: thread.archived_at, reverse=True), request.query)


@route(r"GET /channels/(\d+)/users/@me/threads/archived/private")
def _archived_with_bot(standin, request, channel_id):
    """These go by id."""
    channel, before = reachable(standin, channel_id), int(request.query.get("before", 2**63))
    channel.require("read_message_history")
    found = [t for t in channel.threads if t.archived and t.kind == PRIVATE_THREAD and t.joined]
    return _page(sorted((t for t in found if t.id < before), key=lambda t: -t.id), request.query)


def _page(threads, query):
    if not 2 <= (limit := int(query.get("limit", 50))) <= 100:
        raise ApiError(50035)
    return _listing(threads[:limit], len(threads) > limit)


def _listing(threads, has_more):
    return {"threads": [thread.payload() for thread in threads], "members": [], "has_more": has_more}
