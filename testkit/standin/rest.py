"""The parts of Discord's HTTP API that the bot uses."""

import asyncio
import json
import re
from dataclasses import dataclass, field

from aiohttp import web

from testkit.standin import history
from testkit.standin.errors import ApiError
from testkit.standin.exchange import MESSAGE, THINKING, UPDATE
from testkit.standin.ids import APPLICATION_ID, BOT_USER, member_payload, snowflake, user_payload
from testkit.standin.world import DM, Channel

MESSAGE_CONTENT = 1 << 19
_ROUTES = []


def route(pattern):
    def register(handler):
        _ROUTES.append((re.compile(pattern), handler))
        return handler

    return register


@dataclass
class Request:
    method: str
    path: str
    body: object
    files: dict
    query: dict
    error: int | None = None
    headers: dict = field(default_factory=dict)
    """Those of the answer."""

    def __str__(self):
        return f"{self.method} {self.path}"


async def serve(standin, raw):
    try:
        request = Request(raw.method, "/" + raw.match_info["path"], *await _read(raw), dict(raw.query))
    except ConnectionError:  # The bot was killed in the middle of an upload.
        return web.Response(status=400)
    standin.requests.append(request)
    fault = next((fault for fault in standin.faults if fault.meets(str(request))), None)
    if fault and fault.delay:
        await asyncio.sleep(fault.delay())
    if fault and fault.released:
        await fault.released.wait()
    try:
        if fault and fault.code and not fault.after:
            raise ApiError(fault.code, **fault.limit)
        by_token = request.path.startswith(("/interactions/", "/webhooks/"))
        if not by_token and raw.headers.get("Authorization") != f"Bot {standin.token}":
            raise ApiError(401)
        _check_size(standin, request)
        result = _handle(standin, request)
        if fault and fault.code:
            raise ApiError(fault.code)
    except ApiError as error:
        request.error = error.code
        return _json(error.body, error.headers, error.status)
    return web.Response(status=204) if result is None else _json(result, request.headers)


async def _read(raw):
    if raw.content_type != "multipart/form-data":
        data = await raw.read()
        return json.loads(data) if data else {}, {}
    body, files = {}, {}
    async for part in await raw.multipart():
        if part.filename:
            files[part.filename] = bytes(await part.read())
        else:
            body = json.loads(await part.text())
    return body, files


def _json(data, headers, status=200):
    # The library wants exactly this content type, and takes a 429 without Via for a Cloudflare ban.
    headers = headers | {"Content-Type": "application/json", "Via": "1.1 standin"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _check_size(standin, request):
    """A message that is too large gets no error of its own. A first response is simply lost."""
    is_first = request.path.endswith("/callback")
    body = request.body.get("data") or {} if is_first else request.body
    if request.path.endswith("/threads"):
        body = body.get("message", {})
    if "content" in body and message_bytes(body) > standin.message_bytes:
        if is_first and (exchange := standin.exchanges.get(request.path.split("/")[3])):
            exchange.expired = True
        raise ApiError(10062 if is_first else 500)


def message_bytes(body):
    return len(json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))


def _handle(standin, request):
    for pattern, handler in _ROUTES:
        if match := pattern.fullmatch(str(request)):
            return handler(standin, request, *match.groups())
    standin.unknown.append(str(request))
    raise ApiError(404)


@route("GET /users/@me")
def _me(standin, request):
    return BOT_USER


@route("GET (?:/oauth2)?/applications/@me")
def _application(standin, request):
    return {
        "id": str(APPLICATION_ID),
        "name": "Tableside",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user_payload(1, "Owner"),
        "verify_key": "",
        "flags": MESSAGE_CONTENT,
        "integration_types_config": {"0": {}, "1": {}},
    } | standin.application


@route("GET /gateway/bot")
def _gateway(standin, request):
    limit = {"total": 1000, "remaining": standin.logins_left, "reset_after": 3_600_000, "max_concurrency": 1}
    return {"url": standin.gateway_url, "shards": standin.shard_count, "session_start_limit": limit}


@route(r"(?:GET|PUT) /applications/\d+/commands")
def _commands(standin, request):
    if request.method == "PUT":
        enabled = _application(standin, request)["integration_types_config"]
        if any(str(kind) not in enabled for c in request.body for kind in c.get("integration_types") or ()):
            raise ApiError(50035)
        assigned = {"application_id": str(APPLICATION_ID), "description": ""}
        standin.commands = [assigned | command | {"id": str(snowflake())} for command in request.body]
    return standin.commands


@route(r"POST /interactions/\d+/([^/]+)/callback")
def _callback(standin, request, token):
    if token not in standin.exchanges or standin.exchanges[token].expired:
        raise ApiError(10062)
    exchange, kind = standin.exchanges[token], request.body["type"]
    exchange.respond(kind, request.body.get("data") or {}, request.files)
    interaction, resource = {"id": str(exchange.id), "type": exchange.kind}, {"type": kind}
    if kind in (MESSAGE, THINKING, UPDATE):
        interaction["response_message_id"] = str(exchange.original.id)
        interaction["response_message_ephemeral"] = bool(exchange.original.only_for)
        resource["message"] = exchange.original.payload()
    return {"interaction": interaction, "resource": resource}


@route(r"\w+ /webhooks/\d+/([^/]+)(?:/messages/([^/]+))?")
def _webhook(standin, request, token, name):
    exchange = standin.exchanges.get(token)
    if exchange is None or exchange.expired:
        raise ApiError(50027)
    if not exchange.response_type:
        raise ApiError(10015)
    if name is None:
        request.headers = standin.reply_headers
        return exchange.wrote(exchange.follow_up(request.body, request.files)).payload()
    return _on_message(exchange.message(name), request, exchange)


@route(r"GET /channels/(\d+)/messages")
def _history(standin, request, channel_id):
    channel = reachable(standin, channel_id)
    request.headers = standin.history_limit.take(channel.id)
    return history.page(standin, channel, request.query)


@route(r"POST /channels/(\d+)/messages")
def _send(standin, request, channel_id):
    channel, body = reachable(standin, channel_id), request.body
    needs = {"embed_links": body.get("embeds"), "attach_files": request.files}
    needs["send_messages_in_threads" if channel.parent else "send_messages"] = True
    channel.require(*(name for name, needed in needs.items() if needed))
    request.headers = standin.send_limits.take(channel.id)
    nonce = body.get("nonce") if body.get("enforce_nonce") else None
    message = standin.nonces.get(nonce) or channel.post(body, request.files)
    if nonce:
        standin.nonces[nonce] = message
    if channel.exchange:
        channel.exchange.ordinary.append(channel.exchange.wrote(message))
    return message.payload()


@route(r"\w+ /channels/(\d+)/messages/(\d+)")
def _message(standin, request, channel_id, message_id):
    message = reachable(standin, channel_id).messages.get(int(message_id))
    if message is None or message.only_for:
        raise ApiError(10008)
    if (exchange := message.channel.exchange) and request.method == "PATCH":
        exchange.edited.append(message)
    return _on_message(message, request, exchange)


@route(r"GET /channels/(\d+)")
def _get_channel(standin, request, channel_id):
    return reachable(standin, channel_id).payload()


@route(r"GET /guilds/(\d+)/members/(\d+)")
def _member(standin, request, guild_id, user_id):
    members = next((guild.members for guild in standin.guilds if guild.id == int(guild_id)), {})
    if not (player := members.get(int(user_id))):
        raise ApiError(10007)
    return member_payload(player.permissions, player.roles) | {"user": player.payload}


@route("POST /users/@me/channels")
def _open_dm(standin, request):
    members = {user_id: player for guild in standin.guilds for user_id, player in guild.members.items()}
    if not (player := members.get(int(request.body["recipient_id"]))):
        raise ApiError(10013)
    opened = (channel for channel in standin.channels.values() if channel.people == [player])
    return (next(opened, None) or Channel(standin, DM, "dm", people=[player])).payload()


@route(r"GET /users/(\d+)")
def _user(standin, request, user_id):
    if int(user_id) not in standin.users:
        raise ApiError(10013)
    return standin.users[int(user_id)]


def reachable(standin, channel_id):
    if int(channel_id) not in standin.channels:
        raise ApiError(10003)
    channel = standin.channels[int(channel_id)]
    channel.require()
    return channel


def _on_message(message, request, exchange):
    if request.method == "DELETE":
        return message.delete()
    if request.method == "PATCH":
        message.channel.check(request.body, request.files, message)
        message.write(request.body, request.files)
        if exchange and "content" in request.body:
            exchange.wrote(message)
    return message.payload()
