"""Validates recorded requests against Discord's OpenAPI description.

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
EXPECTED = {"bulk_set_application_commands", "create_interaction_response", "create_dm", "create_message"}


def mend(description: Json) -> None:
    """Allows the two things that Discord accepts and its description rejects."""
    schemas = description["components"]["schemas"]
    for schema, name, also in [
        ("ApplicationCommandUpdateRequest", "default_member_permissions", {"type": "string", "pattern": "^[0-9]+$"}),
        ("MessageAttachmentRequest", "id", {"type": "integer", "minimum": 0}),
    ]:
        properties = schemas[schema]["properties"]
        properties[name] = {"anyOf": [properties[name], also]}


def find_operation(description: Json, method: str, path: str) -> Json | None:
    """The operation with the fewest placeholders, so that `@me` is not taken for an id."""
    for template in sorted(description["paths"], key=lambda template: template.count("{")):
        operation: Json | None = description["paths"][template].get(method.lower())
        if operation and re.fullmatch("/api/v10" + re.sub(r"\{\w+\}", "[^/]+", template), path):
            return operation
    return None


def fault(description: Json, operation: Json, body: Any) -> str | None:
    if "requestBody" not in operation:
        return None if body is None else "it takes no body"
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**schema, "components": description["components"]})
    error = best_match(validator.iter_errors(body))
    return None if error is None else f"at {error.json_path}: {error.message[:500]}"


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
        if found := fault(description, operation, request["body"]):
            faults[f"{operation['operationId']}: {found}"] += 1
    faults.update(f"no {name} was recorded" for name in EXPECTED - checked.keys())

    for found, count in faults.most_common(20):
        print(f"{count} × {found}", file=sys.stderr)
    print(f"{checked.total()} requests checked, {faults.total()} faults: {dict(checked)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
