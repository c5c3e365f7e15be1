// A merge offers look-alikes first, and never the entity itself.
import { expect, test, vi } from "vitest";
import * as api from "../api";
import type { EntitySummary } from "../bindings";
import { candidates } from "./candidates";

vi.mock("../api");

function person(name: string): EntitySummary {
  return { id: name, name, aliases: [], kind: "person", relation: null, memories: 1, deleted: 0 };
}

test("a short form comes before people who are mentioned more", async () => {
  vi.mocked(api.entities).mockImplementation((words) => {
    const rows = ["Elin", "Daniel", "Dan"].filter((name) => name.includes(words)).map(person);
    return Promise.resolve({ rows, total: rows.length });
  });
  expect(await candidates(person("Daniel"), "")).toEqual([person("Dan"), person("Elin")]);
  expect(await candidates(person("Daniel"), "El")).toEqual([person("Elin")]);
});

test("the name that was typed comes before longer names, and before its bearer's kin", async () => {
  const rows = [
    { ...person("Emeka"), relation: "Daniel's brother" },
    person("Dana"),
    person("Dan"),
  ];
  vi.mocked(api.entities).mockResolvedValue({ rows, total: rows.length });
  const offered = await candidates(person("Daniel"), "dan");
  expect(offered.map(({ name }) => name)).toEqual(["Dan", "Dana", "Emeka"]);
});
