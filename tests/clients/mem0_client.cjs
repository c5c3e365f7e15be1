// Mem0's own TypeScript client against a running Rosemary. Arguments: its address, and a token for any user.
process.env.MEM0_TELEMETRY = "false";

const assert = require("node:assert/strict");
const { MemoryClient } = require("mem0ai");

async function main([host, apiKey]) {
  const client = new MemoryClient({ apiKey, host });
  const ana = { filters: { user_id: "ana" } };
  const keep = async (content, options) =>
    (await client.add([{ role: "user", content }], { infer: false, userId: "ana", ...options }))
      .results[0].id;
  const texts = (reply) => reply.results.map((item) => item.memory);
  await client.ping();

  const oboe = await keep("User plays the oboe.", {
    metadata: { grade: 5 },
    timestamp: 1709208000,
  });
  const bees = await keep("User keeps bees.", { agentId: "garden" });
  const tent = await keep("User has borrowed a tent.", { expirationDate: "2020-01-01" });
  await keep("User plays the cello.", { userId: "ben" });

  const found = await client.search("Which instrument does the user play?", { ...ana, topK: 1 });
  assert.deepEqual(texts(found), ["User plays the oboe."]);
  assert.deepEqual(found.results[0].metadata, { grade: 5 });
  assert.deepEqual(texts(await client.getAll({ ...ana, page: 2, pageSize: 1 })), [
    "User keeps bees.",
  ]);
  assert.equal((await client.getAll({ ...ana, showExpired: true })).count, 3);
  await assert.rejects(
    client.search("oboe", { ...ana, referenceDate: "2024-01-01" }),
    /reference_date/,
  );

  await client.update(oboe, { text: "User plays the bassoon." });
  assert.equal((await client.history(oboe)).at(-1).oldMemory, "User plays the oboe.");
  await client.batchUpdate([{ memoryId: bees, text: "User keeps hens." }]);
  assert.equal((await client.get(bees)).memory, "User keeps hens.");
  assert.equal((await client.users()).results[0].totalMemories, 3);

  await client.delete(oboe);
  await assert.rejects(client.get(oboe), /No memory has the id/);
  await client.batchDelete([tent]);
  await client.deleteAll({ userId: "ana" });
  assert.equal((await client.getAll(ana)).count, 0);
  await client.deleteUsers();
  assert.equal((await client.users()).count, 0);
}

void main(process.argv.slice(2));
