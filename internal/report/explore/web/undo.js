import { classNames, html, leadsTo } from "./dom.js";
import { scopeLink, typeOf } from "./words.js";

/** @import { Moment } from "./data.js" */
/** @import { Model } from "./model.js" */

/** How many buckets, and how many entries of the stack, are drawn around the one in question. */
const MAX_ROWS = 120;

/** @typedef {{symbol: number, hides: number}} Entry */
/** @typedef {{height: number, scope: number}} Marker */

/** The imperative table: hash buckets, and the stack that undoes them. It is rebuilt by replaying its steps. */
export class UndoTable {
  /** How many steps of the history the fields below reflect. */
  replayed = 0;
  /** @type {Entry[]} */
  stack = [];
  /** @type {Marker[]} */
  markers = [];
  /** @type {(number[] & {longer?: boolean})[]} */
  chains = [];
  /** @type {Entry[]} what the latest step took off the stack */
  popped = [];

  /** @param {Model} model @param {Moment[]} history */
  constructor(model, history) {
    this.model = model;
    this.history = history;
  }

  /** @param {number} count */
  replay(count) {
    if (count < this.replayed) Object.assign(this, { replayed: 0, stack: [], markers: [], chains: [] });
    for (; this.replayed < count; this.replayed++) {
      const { event, work } = this.history[this.replayed];
      const { height = 0, markers = 0, hides = 0, chains = [] } = work;
      if (height > this.stack.length) this.stack.push({ symbol: event.symbol ?? 0, hides });
      this.popped = this.stack.splice(height);
      if (markers > this.markers.length) this.markers.push({ height, scope: event.scope ?? 0 });
      this.markers.length = markers;
      for (const { bucket, entries, longer } of chains) this.chains[bucket] = Object.assign(entries, { longer });
    }
  }

  /** @param {number} count how many steps have happened @param {Moment} [now] the last, if it is the current one @returns {HTMLElement} */
  draw(count, now) {
    this.replay(count);
    const column = (/** @type {string} */ title, /** @type {HTMLElement[]} */ rows) =>
      html("div", "column", html("h4", "", title), html("div", "scroller", rows));
    return html(
      "div",
      "undo",
      column(`Buckets in use, of ${this.chains.length}`, this.buckets(now)),
      column("Undo stack, newest first", this.entries(now)),
    );
  }

  /** @param {Moment} [now] @returns {HTMLElement[]} */
  buckets(now) {
    const { chains = [], entry = 0, popped = [] } = now?.work ?? {};
    const grew = popped.length === 0 && chains.length === this.chains.length;
    const hidden = new Set(this.stack.map(({ hides }) => hides));
    const touched = new Set(chains.filter((chain) => !grew || chain.entries.includes(entry)).map((chain) => chain.bucket));
    const shown = [...this.chains.keys()].filter((bucket) => this.chains[bucket].length > 0 || touched.has(bucket));
    const middle = shown.findIndex((bucket) => touched.has(bucket));
    return around(shown, middle, (bucket) => {
      const rest = this.chains[bucket].longer && html("span", "cell", "…");
      const top = this.stack.length + popped.length;
      const gone = popped.flatMap((from, i) => (from === bucket ? [this.cell(top - i, { popped: true })] : []));
      const cells = [
        ...gone,
        ...this.chains[bucket].map((number) => this.cell(number, { subject: number === entry, hidden: hidden.has(number) })),
      ];
      return html("div", classNames({ bucket: true, active: touched.has(bucket) }), html("span", "index", String(bucket)), cells, rest);
    });
  }

  /** An entry in its chain. @param {number} number @param {Record<string, boolean>} flags @returns {HTMLElement} */
  cell(number, flags) {
    const { symbol } = this.stack[number - 1] ?? this.popped[number - 1 - this.stack.length];
    const label = [html("b", "", this.model.symbol(symbol).name), html("span", "place", ` #${number}`)];
    const tag = flags.hidden && html("span", "tag", " hidden");
    return leadsTo("symbol", symbol, html("span", classNames({ cell: true, ...flags }), label, tag));
  }

  /** @param {Moment} [now] @returns {HTMLElement[]} */
  entries(now) {
    const { stack, markers } = this;
    const all = now ? [...stack, ...this.popped] : stack;
    const hidden = new Set(stack.map((entry) => entry.hides));
    /** @type {(number | Marker)[]} */
    const rows = [];
    for (let height = all.length, next = markers.length - 1; height >= 0; height--) {
      while (markers[next]?.height === height) rows.push(markers[next--]);
      if (height > 0) rows.push(height);
    }
    const active = now && (now.event.event === "open" ? markers.at(-1) : (now.work.entry ?? all.length));
    return around(rows, rows.indexOf(active ?? 0), (row) => {
      if (typeof row !== "number") {
        return html("div", classNames({ marker: true, active: row === active }), "marker: ", scopeLink(this.model, row.scope));
      }
      const symbol = this.model.symbol(all[row - 1].symbol);
      const state = row > stack.length ? "popped" : hidden.has(row) ? "hidden" : "";
      const flags = { entry: true, active: row === active, subject: row === now?.work.entry, popped: state === "popped" };
      const cells = [html("span", "index", `#${row}`), html("b", "", symbol.name), html("span", "type", typeOf(symbol))];
      return leadsTo("symbol", all[row - 1].symbol, html("div", classNames(flags), cells, state && html("span", "tag", state)));
    });
  }
}

/** Draws the items near one of a list, and counts the others. @template T @param {T[]} items @param {number} middle @param {(item: T) => HTMLElement} draw */
function around(items, middle, draw) {
  const first = Math.max(0, Math.min(middle - MAX_ROWS / 2, items.length - MAX_ROWS));
  const more = (/** @type {number} */ count) => (count > 0 ? [html("div", "reason", `${count} more`)] : []);
  return [...more(first), ...items.slice(first, first + MAX_ROWS).map(draw), ...more(items.length - first - MAX_ROWS)];
}
