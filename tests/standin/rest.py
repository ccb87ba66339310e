"""The parts of Discord's HTTP API that the bot uses."""

import asyncio
import json
import re
from dataclasses import dataclass

from aiohttp import web

from tests.standin.errors import ApiError
from tests.standin.ids import APPLICATION_ID, BOT_USER, snowflake, user_payload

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
    error: int | None = None

    def __str__(self):
        return f"{self.method} {self.path}"


async def serve(standin, raw):
    try:
        request = Request(raw.method, "/" + raw.match_info["path"], *await _read(raw))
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
            raise ApiError(fault.code)
        by_token = request.path.startswith(("/interactions/", "/webhooks/"))
        if not by_token and raw.headers.get("Authorization") != f"Bot {standin.token}":
            raise ApiError(401)
        result = _handle(standin, request)
        if fault and fault.code:
            raise ApiError(fault.code)
    except ApiError as error:
        request.error = error.code
        return _json(error.body, error.status)
    return web.Response(status=204) if result is None else _json(result)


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


def _json(data, status=200):
    # The library wants exactly this content type, and takes a 429 without Via for a Cloudflare ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 standin"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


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
        "integration_types_config": {"0": {}, "1": {}},
    } | standin.application


@route("GET /gateway/bot")
def _gateway(standin, request):
    limit = {"total": 1000, "remaining": standin.logins_left, "reset_after": 3_600_000, "max_concurrency": 1}
    return {"url": standin.gateway_url, "shards": standin.shard_count, "session_start_limit": limit}


@route(r"(?:GET|PUT) /applications/\d+/commands")
def _commands(standin, request):
    if request.method == "PUT":
        assigned = {"application_id": str(APPLICATION_ID), "description": ""}
        standin.commands = [assigned | command | {"id": str(snowflake())} for command in request.body]
    return standin.commands


@route(r"POST /interactions/\d+/([^/]+)/callback")
def _callback(standin, request, token):
    if token not in standin.exchanges:
        raise ApiError(10062)
    exchange, kind = standin.exchanges[token], request.body["type"]
    exchange.respond(kind, request.body.get("data") or {}, request.files)
    interaction, resource = {"id": str(exchange.id), "type": exchange.kind}, {"type": kind}
    if exchange.messages:
        interaction["response_message_id"] = str(exchange.original.id)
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
        return exchange.follow_up(request.body, request.files).payload()
    return _on_message(exchange.message(name), request)


@route(r"POST /channels/(\d+)/messages")
def _send(standin, request, channel_id):
    channel, body = _channel(standin, channel_id), request.body
    needs = {"embed_links": body.get("embeds"), "attach_files": request.files}
    needs["send_messages_in_threads" if channel.parent else "send_messages"] = True
    channel.require(*(name for name, needed in needs.items() if needed))
    nonce = body.get("nonce") if body.get("enforce_nonce") else None
    message = standin.nonces.get(nonce) or channel.post(body, request.files)
    if nonce:
        standin.nonces[nonce] = message
    return message.payload()


@route(r"\w+ /channels/(\d+)/messages/(\d+)")
def _message(standin, request, channel_id, message_id):
    message = _channel(standin, channel_id).messages.get(int(message_id))
    if message is None or message.only_for:
        raise ApiError(10008)
    return _on_message(message, request)


@route(r"GET /channels/(\d+)")
def _get_channel(standin, request, channel_id):
    return _channel(standin, channel_id).payload()


@route(r"POST /channels/(\d+)/threads")
def _thread(standin, request, channel_id):
    channel, kind = _channel(standin, channel_id), request.body["type"]
    channel.require("create_private_threads" if kind == 12 else "create_public_threads")
    return channel.thread(request.body["name"], kind).payload()


@route(r"PUT /channels/(\d+)/thread-members/(\d+)")
def _add_to_thread(standin, request, channel_id, user_id):
    _channel(standin, channel_id).people.append(int(user_id))


def _channel(standin, channel_id):
    if int(channel_id) not in standin.channels:
        raise ApiError(10003)
    channel = standin.channels[int(channel_id)]
    channel.require()
    return channel


def _on_message(message, request):
    if request.method == "DELETE":
        return message.delete()
    if request.method == "PATCH":
        message.write(request.body, request.files)
    return message.payload()
