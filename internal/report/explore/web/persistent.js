import { classNames, html, leadsTo, svg } from "./dom.js";
import { widthOf } from "./source.js";

/** @import { Moment, TableNode } from "./data.js" */
/** @import { Model } from "./model.js" */

/** In a version with more nodes than this, the parts that a step leaves alone are folded. */
const MAX_UNFOLDED = 48;
/** Lengths in pixels. */
const [ROW, NODE_HEIGHT, CHARACTER, GUTTER, SLOT_WIDTH] = [24, 19, 7.3, 30, 22];

/** @typedef {"new" | "copied" | "shared" | "old" | "kept"} Fate what the current step did to a node; "kept" if it made none */
/** @typedef {{node: TableNode, column: number, row: number, text: string, fate: Fate, slots?: number[]}} Placed */

/** A functional table: nodes that never change, of which each version is a root. */
export class PersistentTable {
  /** @type {TableNode[]} by id */
  nodes = [];
  /** The number of nodes under each, itself included. */
  sizes = [0];

  /** @param {Model} model @param {Moment[]} history */
  constructor(model, history) {
    this.model = model;
    this.history = history;
    for (const { work } of history) for (const node of work.nodes ?? []) this.nodes[node.id] = node;
  }

  /** @param {number} id @returns {number} */
  size(id) {
    this.sizes[id] ??= (this.nodes[id].links ?? []).reduce((sum, link) => sum + this.size(link), 1);
    return this.sizes[id];
  }

  /** @param {number} count how many steps have happened @param {Moment} [now] the last, if it is the current one @returns {HTMLElement} */
  draw(count, now) {
    const { root, kind } = this.history[count - 1].work;
    if (!root) return html("p", "hint", "This version is empty.");
    const drawing = new Drawing(this, root, this.history[count - 2]?.work.root ?? 0, kind === "tree", now);
    const fates = ["new", "copied", "shared", "old"].flatMap((fate) => {
      const all = this.size(root) - drawing.made.size;
      const n = fate === "shared" ? all : [...drawing.placed.values()].filter((placed) => placed.fate === fate).length;
      return n > 0 ? [html("span", `key ${fate}`, `${n} ${fate === "old" ? "of the old version" : fate}`)] : [];
    });
    const visits = now?.work.visited?.length;
    const summary = `${this.size(root)} nodes in this version${visits ? `; the lookup visited ${visits}` : ""}`;
    return html("div", "column", html("h4", "", drawing.made.size > 0 ? fates : summary), html("div", "scroller", drawing.picture()));
  }
}

/** One version, from its root on the left. A tree's names read downward in order. */
class Drawing {
  /** @type {Map<number, Placed>} */
  placed = new Map();
  rows = 0;

  /** @param {PersistentTable} table @param {number} root @param {number} oldRoot @param {boolean} isTree @param {Moment} [now] */
  constructor(table, root, oldRoot, isTree, now) {
    this.table = table;
    this.isTree = isTree;
    this.now = now;
    this.made = new Set(now?.work.nodes?.map((node) => node.id));
    this.visited = now?.work.visited ?? [];
    this.folds = table.size(root) > MAX_UNFOLDED;
    const copied = (now?.work.nodes ?? []).flatMap((node) => table.nodes[node.copies ?? 0] ?? []);
    /** The old nodes on or next to the copied path. One of them may bind the name that is now defined again. */
    this.replaceable = [oldRoot, ...copied.flatMap((node) => node.links ?? [])].flatMap((id) => table.nodes[id] ?? []);
    this.place(root, 0);
    this.indentOld(oldRoot, 0);

    /** @type {number[]} */
    this.widths = [];
    for (const placed of this.placed.values()) this.widths[placed.column] = Math.max(this.widths[placed.column] ?? 0, nodeWidth(placed));
    this.lefts = [4];
    for (const [column, width] of this.widths.entries()) this.lefts.push(this.lefts[column] + width + GUTTER);
  }

  /** @param {number} id @param {number} column */
  place(id, column) {
    if (!id) return;
    const node = this.table.nodes[id];
    const { name = "", copies } = node;
    const links = node.links ?? [];
    const isNew = node.defined === this.now?.step || !copies;
    const fate = this.made.has(id) ? (isNew ? "new" : "copied") : this.made.size > 0 ? "shared" : "kept";
    /** @type {Placed} */
    const placed = { node, column, row: this.rows, text: name, fate };
    this.placed.set(id, placed);

    if (this.folds && column > 1 && !this.made.has(id) && !this.visited.includes(id) && this.table.size(id) > 1) {
      placed.text = `${name} +${this.table.size(id) - 1}`.trim();
      this.rows += this.isTree ? 0.5 : 1;
    } else if (this.isTree) {
      this.place(links[0], column + 1);
      const old = this.made.has(id) && this.replaceable.find((other) => other.name === name);
      if (old) {
        this.placed.set(old.id, { node: old, column, row: this.rows + 0.4, text: name, fate: "old" });
        this.rows += 1.3;
      }
      // Neighbours in order are never in one column, so they need only half a row.
      placed.row = this.rows;
      this.rows += 0.5;
      this.place(links[1], column + 1);
    } else {
      if (!name) placed.slots = [];
      for (const link of links.length > 0 ? links : [0]) {
        placed.slots?.push(this.rows);
        if (link) this.place(link, column + 1);
        else this.rows++;
      }
    }
  }

  /** A rotation leaves a node and its copy at different depths. @param {number} id @param {number} column */
  indentOld(id, column) {
    const placed = this.placed.get(id);
    if (placed?.fate !== "old") return;
    placed.column = column;
    for (const link of placed.node.links ?? []) this.indentOld(link, column + 1);
  }

  /** @returns {SVGElement} */
  picture() {
    const all = [...this.placed.values()];
    const size = { width: this.lefts[this.widths.length], height: (this.rows + 1) * ROW };
    const nodes = all.map((placed) => this.node(placed));
    return svg("svg", { class: "nodes", ...size }, all.flatMap(this.edges, this), nodes);
  }

  /** @param {Placed} from @returns {SVGElement[]} */
  edges(from) {
    return (from.node.links ?? []).flatMap((link, i) => {
      const to = this.placed.get(link);
      if (!to) return [];
      const [x1, y1] = [this.lefts[from.column] + nodeWidth(from), middleOf(from.slots?.[i] ?? from.row)];
      const [x2, y2] = [this.lefts[to.column], middleOf(to.row)];
      const isWalked = this.visited.includes(link) && this.visited.includes(from.node.id);
      const d = `M${x1} ${y1}C${x1 + GUTTER * 0.8} ${y1} ${x2 - GUTTER * 0.8} ${y2} ${x2} ${y2}`;
      return [svg("path", { class: classNames({ edge: true, [from.fate]: true, visited: isWalked }), d })];
    });
  }

  /** @param {Placed} placed @returns {SVGElement} */
  node(placed) {
    const { node, column, row, text, fate, slots } = placed;
    const [x, width] = [this.lefts[column], nodeWidth(placed)];
    const symbol = this.table.model.event(node.defined)?.symbol;
    const isSubject = fate !== "old" && symbol && symbol === this.now?.event.symbol;
    const flags = { node: true, [fate]: true, visited: this.visited.includes(node.id), subject: isSubject };
    const label = (/** @type {string} */ words, /** @type {number} */ at) => svg("text", { x: x + width / 2, y: middleOf(at) + 4 }, words);
    const height = NODE_HEIGHT + ((slots?.at(-1) ?? row) - row) * ROW;
    const group = svg(
      "g",
      { class: classNames({ ...flags, active: isSubject || (!this.now?.event.symbol && node.id === this.visited.at(-1)) }) },
      svg("rect", { x, y: middleOf(row) - NODE_HEIGHT / 2, width, height, rx: 4 }),
      slots ? slots.map((at, i) => label(String(i), at)) : label(text, row),
    );
    return symbol ? leadsTo("symbol", symbol, group) : group;
  }
}

/** @param {Placed} placed @returns {number} */
function nodeWidth({ text, slots }) {
  return slots ? SLOT_WIDTH : Math.ceil(widthOf(text) * CHARACTER) + 14;
}

/** @param {number} row @returns {number} */
function middleOf(row) {
  return row * ROW + ROW / 2 + 2;
}
