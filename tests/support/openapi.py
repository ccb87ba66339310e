"""Checks requests against Discord's own OpenAPI file, which is not ours to keep in the project.

It is `specs/openapi.json` of github.com/discord/discord-api-spec. `DISCORD_OPENAPI` gives its path.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

_BESIDE_THE_CHECKOUT = Path(__file__).parents[3] / "shared" / "discord-openapi.json"
SPEC = Path(os.environ.get("DISCORD_OPENAPI", _BESIDE_THE_CHECKOUT)).resolve()

needs_spec = pytest.mark.skipif(not SPEC.exists(), reason="DISCORD_OPENAPI names no file")


def assert_valid(requests):
    """`requests` are (method, path, body)."""
    with_bodies = [request for request in requests if request[2]]
    assert with_bodies, "nothing was sent"
    for method, path, body in with_bodies:
        error = best_match(_validator(method.lower(), _template(path)).iter_errors(_ids_as_text(body)))
        assert error is None, f"{method} {path}: {error.json_path}: {error.message[:500]}"


@cache
def _spec():
    return json.loads(SPEC.read_bytes())


def _template(path):
    fitting = [t for t in _spec()["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", t), path)]
    assert fitting, f"Discord has no route {path}"
    return min(fitting, key=lambda template: template.count("{"))


@cache
def _validator(method, template):
    schema = _spec()["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": _spec()["components"]})


def _ids_as_text(value, key=""):
    """The library sends ids as numbers, which Discord takes although its file says otherwise."""
    if isinstance(value, dict):
        return {name: _ids_as_text(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_ids_as_text(item, key) for item in value]
    return str(value) if isinstance(value, int) and (key in ("id", "users") or key.endswith("_id")) else value
