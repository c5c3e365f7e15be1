"""The MCP SDK's client against `rosemary mcp`. Argument: the command. The vault has one pinned memory, on bees."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters


async def main():
    server = StdioServerParameters(command=sys.argv[1], args=["mcp", "--client", "editor"], env=dict(os.environ))
    async with Client(server, read_timeout_seconds=120) as client:

        async def call(tool, **arguments):
            # The SDK checks each result against the tool's output schema.
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        tools = {tool.name: tool.annotations for tool in (await client.list_tools()).tools}
        assert len(tools) == 8
        reading = {"search_memories", "get_memories", "get_memory", "list_entities", "get_profile"}
        assert {name for name, hints in tools.items() if hints.read_only_hint} == reading
        assert {name for name, hints in tools.items() if hints.destructive_hint} == {"update_memory", "delete_memory"}

        [resource] = (await client.list_resources()).resources
        [pinned] = (await client.read_resource(resource.uri)).contents
        assert [it["memory"] for it in json.loads(pinned.text)["results"]] == ["User keeps bees."]

        [learned] = (await call("add_memory", text="I live in Tromsø. Any tips?"))["results"]
        assert "Tromsø" in learned["memory"]
        [tabs] = (await call("add_memory", text="User prefers tabs to spaces.", infer=False))["results"]
        found = await call("search_memories", query="tabs or spaces", limit=1)
        assert [it["id"] for it in found["results"]] == [tabs["id"]]
        assert (await call("get_memories"))["count"] == 3
        assert [it["name"] for it in (await call("list_entities"))["results"]] == ["me"]
        profile = [it["id"] for section in (await call("get_profile"))["sections"] for it in section["memories"]]
        assert set(profile) <= {it["id"] for it in (await call("get_memories"))["results"]} and profile

        await call("update_memory", memory_id=tabs["id"], text="User prefers spaces to tabs.")
        assert (await call("get_memory", memory_id=tabs["id"]))["memory"] == "User prefers spaces to tabs."
        await call("delete_memory", memory_id=tabs["id"])
        assert (await client.call_tool("get_memory", {"memory_id": tabs["id"]})).is_error


asyncio.run(main())
