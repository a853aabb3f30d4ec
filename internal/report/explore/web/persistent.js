import { classNames, html, leadsTo, svg } from "./dom.js";
import { layOutHash, layOutTree, NODE_HEIGHT } from "./layout.js";

/** @import { Moment, TableNode } from "./data.js" */
/** @import { Layout, Placed } from "./layout.js" */
/** @import { Model } from "./model.js" */

/** A version with more nodes than this, or that would be drawn smaller than this, folds the parts that a step leaves alone. */
const [MAX_UNFOLDED, FOLDING_SCALE] = [48, 0.85];
/** A picture is scaled to fit its pane, within these bounds. Below them it scrolls. */
const [MIN_SCALE, MAX_SCALE] = [0.5, 1.3];
/** What the pane needs besides the picture, in pixels. */
const CHROME = { width: 30, height: 44 };

/** @typedef {"new" | "copied" | "shared" | "old" | "kept"} Fate what the current step did to a node; "kept" if it made none */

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

  /**
   * @param {number} count how many steps have happened @param {Moment | undefined} now the last, if it is the current one
   * @param {{width: number, height: number}} room @returns {HTMLElement}
   */
  draw(count, now, room) {
    const { root = 0, kind } = this.history[count - 1].work;
    const version = new Version(this, root, this.history[count - 2]?.work.root ?? 0, now);
    const base = html("span", classNames({ key: true, base: true, visited: now?.work.base }), "built-ins");
    base.title = "Every version extends the base environment, which a lookup searches last";
    if (!root) return html("div", "column", html("h4", "", "This version is empty", base));

    const layOut = kind === "hash" ? layOutHash : layOutTree;
    const scaleOf = (/** @type {Layout} */ { width, height }) =>
      Math.min(MAX_SCALE, (room.width - CHROME.width) / width, (room.height - CHROME.height) / height);
    let layout = layOut(version, this.size(root) > MAX_UNFOLDED);
    if (scaleOf(layout) < FOLDING_SCALE) layout = layOut(version, true);
    const picture = version.picture(layout, Math.max(scaleOf(layout), MIN_SCALE));
    return html("div", "column", html("h4", "", version.summary(layout), base), html("div", "scroller", picture));
  }
}

/** One version, with what the current step did to its nodes. */
export class Version {
  /** @param {PersistentTable} table @param {number} root @param {number} oldRoot @param {Moment} [now] */
  constructor(table, root, oldRoot, now) {
    this.table = table;
    this.root = root;
    this.now = now;
    this.made = new Set(now?.work.nodes?.map((node) => node.id));
    this.visited = new Set(now?.work.visited);
    /** The root of the version that the step extended, if it made one. */
    this.oldRoot = this.made.size > 0 ? oldRoot : 0;
  }

  /** @param {TableNode} node @returns {Fate} */
  fateOf({ id, defined, copies }) {
    if (this.made.has(id)) return defined === this.now?.step || !copies ? "new" : "copied";
    return this.made.size > 0 ? "shared" : "kept";
  }

  /** Whether the step has anything to do with a node. @param {number} id @returns {boolean} */
  concerns(id) {
    return id === this.root || this.made.has(id) || this.visited.has(id);
  }

  /** @param {Layout} layout @returns {(HTMLElement | string)[]} */
  summary({ placed }) {
    const size = this.table.size(this.root);
    if (this.made.size === 0) {
      return [`${size} ${size === 1 ? "node" : "nodes"}${this.visited.size > 0 ? `; the lookup visited ${this.visited.size}` : ""}`];
    }
    return ["new", "copied", "shared", "old"].flatMap((fate) => {
      const n = fate === "shared" ? size - this.made.size : [...placed.values()].filter((one) => one.fate === fate).length;
      return n > 0 ? [html("span", `key ${fate}`, `${n} ${fate}`)] : [];
    });
  }

  /** @param {Layout} layout @param {number} scale @returns {SVGElement} */
  picture({ placed, width, height, route }, scale) {
    const edges = [...placed.values()].flatMap((from) =>
      (from.node.links ?? []).flatMap((link, i) => {
        const to = placed.get(link);
        const visited = this.visited.has(link) && this.visited.has(from.node.id);
        return to ? [svg("path", { class: classNames({ edge: true, [from.fate]: true, visited }), d: route(from, to, i) })] : [];
      }),
    );
    const size = { width: Math.floor(width * scale), height: Math.floor(height * scale), viewBox: `0 0 ${width} ${height}` };
    return svg("svg", { class: "nodes", ...size }, edges, [...placed.values()].map(this.node, this));
  }

  /** @param {Placed} placed @returns {SVGElement} */
  node({ node, x, y, width, text, fate, slots }) {
    const symbol = this.table.model.event(node.defined)?.symbol;
    const isSubject = fate !== "old" && symbol && symbol === this.now?.event.symbol;
    const isLast = node.id === this.now?.work.visited?.at(-1);
    const flags = { node: true, [fate]: true, visited: this.visited.has(node.id), subject: isSubject, active: isSubject || isLast };
    const label = (/** @type {string} */ words, /** @type {number} */ at) => svg("text", { x: x + width / 2, y: at + 4 }, words);
    const group = svg(
      "g",
      { class: classNames(flags) },
      svg("rect", { x, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT + (slots?.at(-1) ?? y) - y, rx: 4 }),
      slots ? slots.map((at, i) => label(String(i), at)) : label(text, y),
    );
    return symbol ? leadsTo("symbol", symbol, group) : group;
  }
}
