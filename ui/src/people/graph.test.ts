// However many neighbours there are, each has room, and the closest sit nearest the middle.
import { expect, test } from "vitest";
import type { Neighbour } from "../bindings";
import { arrange } from "./graph";

function neighbours(count: number): Neighbour[] {
  return Array.from({ length: count }, (_, rank) => ({
    entity: {
      id: `e${rank}`,
      name: "",
      aliases: [],
      kind: "person",
      relation: null,
      memories: 1,
      deleted: 0,
    },
    shared: count - rank,
  }));
}

test("no two names share a row, and none leaves the frame or covers the centre", () => {
  for (let count = 1; count <= 24; count++) {
    const { nodes, rows } = arrange(neighbours(count));
    expect(nodes).toHaveLength(count);
    for (const side of ["left", "right"]) {
      const tops = nodes.filter((node) => node.side === side).map(({ y }) => (y * rows) / 100);
      const edges = [-0.5, ...tops.sort((a, b) => a - b), rows + 0.5];
      const gaps = edges.slice(1).map((edge, index) => edge - (edges[index] ?? 0));
      expect(Math.min(...gaps), `${count} on the ${side}`).toBeGreaterThan(0.999);
    }
    expect(Math.min(...nodes.map(({ x }) => Math.abs(x - 50)))).toBeGreaterThanOrEqual(15);
  }
});

test("the closest neighbour is level with the centre, on the thickest line", () => {
  const { nodes } = arrange(neighbours(5));
  expect(nodes[0]).toMatchObject({ y: 50, weight: 1 });
  expect(nodes[4]?.weight).toBe(0);
});
