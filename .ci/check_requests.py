"""Validates recorded requests, and the stand-in's answers, against Discord's OpenAPI description.

Usage: check_requests.py DESCRIPTION RECORD
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

Json = dict[str, Any]

# A record without these did not come from a game being played.
EXPECTED = {
    "add_guild_member_role",
    "bulk_set_application_commands",
    "bulk_set_guild_application_commands",
    "create_dm",
    "create_guild_channel",
    "create_guild_role",
    "create_interaction_response",
    "create_message",
    "deprecated_create_pin",
    "set_channel_permission_overwrite",
}


def mend(description: Json) -> None:
    """Allows what Discord accepts and its description rejects: permissions as digits, and a file's place as its id."""
    schemas = description["components"]["schemas"]
    overwrite = description["paths"]["/channels/{channel_id}/permissions/{overwrite_id}"]["put"]
    digits = {"type": "string", "pattern": "^[0-9]+$"}
    for schema, names, also in [
        (schemas["ApplicationCommandUpdateRequest"], ["default_member_permissions"], digits),
        (schemas["CreateRoleRequest"], ["permissions"], digits),
        (schemas["ChannelPermissionOverwriteRequest"], ["allow", "deny"], digits),
        (schema_of(overwrite["requestBody"]), ["allow", "deny"], digits),
        (schemas["MessageAttachmentRequest"], ["id"], {"type": "integer", "minimum": 0}),
    ]:
        for name in names:
            schema["properties"][name] = {"anyOf": [schema["properties"][name], also]}


def schema_of(part: Json) -> Json:
    schema: Json = part["content"]["application/json"]["schema"]
    return schema


def find_operation(description: Json, method: str, path: str) -> Json | None:
    """The operation with the fewest placeholders, so that `@me` is not taken for an id."""
    for template in sorted(description["paths"], key=lambda template: template.count("{")):
        operation: Json | None = description["paths"][template].get(method.lower())
        if operation and re.fullmatch("/api/v10" + re.sub(r"\{\w+\}", "[^/]+", template), path):
            return operation
    return None


def fault(description: Json, part: Json | None, body: Any) -> str | None:
    """What is wrong with the body of a request or an answer."""
    if part is None or "content" not in part:
        return None if body is None else "it takes no body"
    validator = Draft202012Validator({**schema_of(part), "components": description["components"]})
    error = best_match(validator.iter_errors(body))
    return None if error is None else f"at {error.json_path}: {error.message[:500]}"


def answer_fault(description: Json, operation: Json, status: int, body: Any) -> str | None:
    if status >= 400:
        return fault(description, description["components"]["responses"]["ClientErrorResponse"], body)
    if str(status) not in operation["responses"]:
        return f"Discord never answers {status}"
    return fault(description, operation["responses"][str(status)], body)


def main(description_path: str, record_path: str) -> int:
    description: Json = json.loads(Path(description_path).read_bytes())
    mend(description)
    checked: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for line in set(Path(record_path).read_bytes().splitlines()):
        request = json.loads(line)
        operation = find_operation(description, request["method"], request["path"])
        if operation is None:
            faults[f"{request['method']} {request['path']} is not in the description"] += 1
            continue
        checked[operation["operationId"]] += 1
        if found := fault(description, operation.get("requestBody"), request["body"]):
            faults[f"{operation['operationId']}: {found}"] += 1
        if found := answer_fault(description, operation, request["status"], request["answer"]):
            faults[f"the answer to {operation['operationId']}: {found}"] += 1
    faults.update(f"no {name} was recorded" for name in EXPECTED - checked.keys())

    for found, count in faults.most_common(20):
        print(f"{count} × {found}", file=sys.stderr)
    print(f"{checked.total()} requests checked, {faults.total()} faults: {dict(checked)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
