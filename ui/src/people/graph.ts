// Places an entity's neighbours in two arcs around it. Each has a row to itself, so no names overlap.
import type { Neighbour } from "../bindings";

interface GraphNode extends Neighbour {
  side: "left" | "right";
  /** Of the end that faces the centre, in per cent of the graph's width and height. */
  x: number;
  y: number;
  /** From 0 to 1: how much it shares, beside the closest neighbour. */
  weight: number;
}

/** How far from the centre an arc is at its middle, and how much it curves in towards its ends. */
const RADIUS = 19;
const BEND = 4;

/** Takes them closest first, and gives those the rows nearest the middle. */
export function arrange(neighbours: Neighbour[]): { nodes: GraphNode[]; rows: number } {
  const most = Math.max(...neighbours.map(({ shared }) => shared));
  const rows = Math.ceil(neighbours.length / 2);
  const nodes = neighbours.map((neighbour, rank): GraphNode => {
    const right = rank % 2 === 0;
    const count = right ? rows : neighbours.length - rows;
    const place = Math.floor(rank / 2);
    const row = Math.floor((count - 1) / 2) + (place % 2 === 0 ? -place / 2 : (place + 1) / 2);
    const offset = (row - (count - 1) / 2) / rows;
    const distance = RADIUS - BEND * (2 * offset) ** 2;
    return {
      ...neighbour,
      side: right ? "right" : "left",
      x: 50 + (right ? distance : -distance),
      y: 50 + 100 * offset,
      weight: most > 1 ? (neighbour.shared - 1) / (most - 1) : 0,
    };
  });
  return { nodes, rows };
}

/** The SVG path from the centre to a node. */
export function curveTo({ x, y }: GraphNode): string {
  if (y === 50) return `M50 50H${x}`;
  const between = (50 + x) / 2;
  return `M50 50C${between} 50 ${between} ${y} ${x} ${y}`;
}
