// Where the nodes of a persistent table go. Lengths are in pixels.

import { widthOf } from "./bands.js";

/** @import { TableNode } from "./data.js" */
/** @import { Fate, Version } from "./persistent.js" */

/** @typedef {{node: TableNode, x: number, y: number, width: number, text: string, fate: Fate, slots?: number[]}} Placed x is its left, y its middle */
/** @typedef {{placed: Map<number, Placed>, width: number, height: number, route(from: Placed, to: Placed, link: number): string}} Layout */

export const NODE_HEIGHT = 20;
const [CHARACTER, NODE_GAP, LEVEL, ROW, GUTTER, SLOT_WIDTH] = [7.3, 8, 40, 23, 30, 22];

/**
 * A node before it has a place. If it folds what is under it, its text counts that.
 * @param {Version} version @param {number} id @param {boolean} folds @returns {Placed & {folded: boolean}}
 */
function sized(version, id, folds) {
  const node = version.table.nodes[id];
  const below = version.table.size(id) - 1;
  const folded = folds && below > 0 && !version.concerns(id);
  const text = folded ? `${node.name ?? ""} +${below}`.trim() : (node.name ?? "");
  return { node, x: 0, y: 0, width: Math.ceil(widthOf(text) * CHARACTER) + 14, text, fate: version.fateOf(node), folded };
}

/**
 * A search tree, from its root on top, with its names in order. Each node that only the old version has stands just
 * before the one that replaces it.
 * @param {Version} version @param {boolean} folds @returns {Layout}
 */
export function layOutTree(version, folds) {
  const { nodes } = version.table;
  const shared = new Set([0, ...[...version.made].flatMap((id) => nodes[id].links ?? [])]);
  /** @type {Map<string | undefined, {id: number, depth: number}>} */
  const old = new Map();
  const findOld = (/** @type {number} */ id, /** @type {number} */ depth) => {
    if (shared.has(id)) return;
    old.set(nodes[id].name, { id, depth });
    for (const link of nodes[id].links ?? []) findOld(link, depth + 1);
  };
  findOld(version.oldRoot, 0);

  /** @type {Map<number, Placed>} */
  const placed = new Map();
  /** @type {number[]} the right edge of each level so far */
  const rights = [];
  let lastMiddle = -Infinity;
  const put = (/** @type {Placed} */ one, /** @type {number} */ depth) => {
    // Nodes on different levels may overlap, as long as their middles stay in order.
    one.x = Math.max((rights[depth] ?? 2 - NODE_GAP) + NODE_GAP, lastMiddle + 3 * NODE_GAP - one.width / 2);
    one.y = depth * LEVEL + NODE_HEIGHT / 2 + 2;
    rights[depth] = one.x + one.width;
    lastMiddle = one.x + one.width / 2;
    placed.set(one.node.id, one);
  };
  const place = (/** @type {number} */ id, /** @type {number} */ depth) => {
    if (!id) return;
    const one = sized(version, id, folds);
    const [left = 0, right = 0] = one.folded ? [] : (one.node.links ?? []);
    const replaced = version.made.has(id) && old.get(one.node.name);
    place(left, depth + 1);
    if (replaced) put({ ...sized(version, replaced.id, false), fate: "old" }, replaced.depth);
    put(one, depth);
    place(right, depth + 1);
  };
  place(version.root, 0);

  const route = (/** @type {Placed} */ from, /** @type {Placed} */ to, /** @type {number} */ link) =>
    `M${from.x + from.width * (link ? 0.7 : 0.3)} ${from.y + NODE_HEIGHT / 2}L${to.x + to.width * (from.fate === "old" && to.fate !== "old" ? 0.3 : 0.5)} ${to.y - NODE_HEIGHT / 2}`;
  return { placed, width: Math.max(...rights) + 2, height: (rights.length - 1) * LEVEL + NODE_HEIGHT + 4, route };
}

/** Arrays of buckets and their chains, from the root on the left. @param {Version} version @param {boolean} folds @returns {Layout} */
export function layOutHash(version, folds) {
  /** @type {Map<number, Placed>} */
  const placed = new Map();
  let [rows, width] = [0, 0];
  const middle = () => rows * ROW + NODE_HEIGHT / 2 + 2;
  const place = (/** @type {number} */ id, /** @type {number} */ x) => {
    const one = { ...sized(version, id, folds), x, y: middle() };
    if (!one.node.name && !one.folded) Object.assign(one, { slots: [], width: SLOT_WIDTH });
    placed.set(id, one);
    width = Math.max(width, x + one.width + 2);
    for (const link of one.folded ? [0] : (one.node.links ?? [0])) {
      one.slots?.push(middle());
      if (link) place(link, x + one.width + GUTTER);
      else rows++;
    }
  };
  place(version.root, 2);
  const route = (/** @type {Placed} */ from, /** @type {Placed} */ to) => `M${from.x + from.width} ${to.y}H${to.x}`;
  return { placed, width, height: rows * ROW + 2, route };
}
