//! Rosemary for other programs: MCP, and an HTTP API that Mem0's clients can use. It translates, and decides nothing.
