"""Mem0's own Python client against a running Rosemary. Arguments: its address, and a token for any user."""

import os
import sys

os.environ["MEM0_TELEMETRY"] = "false"

from mem0 import MemoryClient
from mem0.client.types import AddMemoryOptions, DeleteAllMemoryOptions
from mem0.exceptions import MemoryNotFoundError, ValidationError

host, token = sys.argv[1:]
client = MemoryClient(api_key=token, host=host)
ana = {"user_id": "ana"}


def keep(text, **options):
    return client.add(text, infer=False, **options)["results"][0]["id"]


def texts(reply):
    return [item["memory"] for item in reply["results"]]


def refusal(kind, call, *arguments, **options):
    try:
        call(*arguments, **options)
    except kind as error:
        return str(error)
    raise AssertionError(f"{call.__name__} was not refused")


assert "token" in refusal(ValueError, MemoryClient, api_key="wrong", host=host)

oboe = keep("User plays the oboe.", metadata={"grade": 5}, timestamp=1709208000, **ana)
bees = keep("User keeps bees.", options=AddMemoryOptions(filters={**ana, "agent_id": "garden"}))
tent = keep("User has borrowed a tent.", expiration_date="2020-01-01", **ana)
keep("User plays the cello.", user_id="ben")

assert client.get(oboe)["created_at"] == "2024-02-29T12:00:00Z"
assert texts(client.search("Which instrument does the user play?", filters=ana, top_k=1)) == ["User plays the oboe."]
assert texts(client.search("Which instrument does the user play?", filters=ana, threshold=1)) == []
assert texts(client.get_all(filters={"AND": [ana, {"metadata": {"grade": 5}}]})) == ["User plays the oboe."]
assert texts(client.get_all(filters=ana, end_date="2024-12-31")) == ["User plays the oboe."]
assert client.get_all(filters=ana)["count"] == 2
assert client.get_all(filters=ana, show_expired=True)["count"] == 3
first, second = (client.get_all(filters=ana, page=page, page_size=1) for page in (1, 2))
assert texts(first) + texts(second) == ["User plays the oboe.", "User keeps bees."]
assert first["next"] and second["previous"] and not second["next"]
assert "custom_instructions" in refusal(ValidationError, client.add, "Hello", custom_instructions="Be brief.", **ana)

assert client.update(oboe, text="User plays the bassoon.", metadata={"hall": 2})["metadata"] == {"grade": 5, "hall": 2}
assert client.update(tent, expiration_date=None)["expiration_date"] is None
assert [(it["event"], it["old_memory"], it["new_memory"]) for it in client.history(oboe)] == [
    ("ADD", None, "User plays the oboe."),
    ("UPDATE", "User plays the oboe.", "User plays the bassoon."),
]
client.batch_update([{"memory_id": bees, "text": "User keeps hens."}])
assert client.get(bees)["memory"] == "User keeps hens."
assert [(it["type"], it["name"]) for it in client.users()["results"]] == [
    ("user", "ana"),
    ("user", "ben"),
    ("agent", "garden"),
]

assert all(it["actor_id"] is None and it["role"] is None for it in client.history(oboe))
assert client.delete(oboe)["cascade_count"] == 0
refusal(MemoryNotFoundError, client.get, oboe)
client.batch_delete([{"memory_id": tent}])
client.delete_all(DeleteAllMemoryOptions(filters=ana))
assert client.get_all(filters=ana)["count"] == 0
assert client.get_all(filters={"user_id": "ben"})["count"] == 1
client.reset()
assert client.users()["count"] == 0
