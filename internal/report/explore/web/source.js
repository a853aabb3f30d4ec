import { bringIntoView, byId, html, leadsTo, Marks } from "./dom.js";
import { addTo } from "./model.js";

/** @import { Focus, Span } from "./data.js" */
/** @import { Model } from "./model.js" */

const TAB_SIZE = 4;
const TINTS = 4;
/** Lines are grouped, so that the browser lays out only the groups in sight. */
const LINES_PER_GROUP = 40;
/** How many of the scopes around a line show in its indentation. */
const MAX_BANDS = 16;
const MAX_INDENT = 400;

/** The source, with each scope's extent tinted, and its names and errors marked. */
export class SourceView {
  pane = byId("source");
  marks = new Marks();
  bracket = html("div", "bracket");
  /** @type {HTMLElement[]} */
  rows = [];
  /** @type {Map<number, HTMLElement[]>} the pieces of the name that starts at each offset */
  pieces = new Map();
  /** @type {Map<number, string>} */
  backgrounds = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const { text, syntax, scopes, problems } = model.data;
    this.styleNames = Object.keys(syntax);
    this.layers = {
      scope: paint(text.length + 1, scopes),
      name: paint(text.length, model.names),
      problem: paint(
        text.length,
        problems.map(({ at }) => ({ at: visibleSpan(text, at) })),
      ),
      style: new Int32Array(text.length),
    };
    this.styleNames.forEach((style, i) => {
      for (const [start, end] of syntax[style]) this.layers.style.fill(i + 1, start, end);
    });

    const listing = html("div", "listing", this.bracket);
    const count = model.lineStarts.length - (text.endsWith("\n") ? 1 : 0);
    let widest = 0;
    for (let line = 1; line <= count; line++) {
      this.rows.push(this.row(line));
      widest = Math.max(widest, widthOf(this.rows[line - 1].textContent ?? ""));
    }
    for (let first = 0; first < count; first += LINES_PER_GROUP) {
      const group = html("div", "lines", this.rows.slice(first, first + LINES_PER_GROUP));
      group.style.setProperty("--lines", String(group.childElementCount));
      listing.append(group);
    }
    listing.style.cssText = `--digits: ${String(count).length}; --columns: ${widest}`;
    this.pane.append(listing);
  }

  /** @param {number} line @returns {HTMLElement} */
  row(line) {
    const { model, layers } = this;
    const start = model.lineStarts[line - 1];
    const end = (model.lineStarts[line] ?? model.data.text.length + 1) - 1;
    const code = html("code", "");
    const all = Object.values(layers);
    const row = html("div", "line", code);
    row.dataset.line = String(line);
    // A line that only finishes a scope belongs to it whole.
    const finished = model.scope(layers.scope[start] || 1).at?.[1] ?? 0;
    const scope = layers.scope[finished <= end && model.data.text.slice(finished, end).trim() === "" ? start : end] || 1;
    code.style.background = this.background(scope);
    for (let from = start, to = start + 1; to <= end; to++) {
      if (to < end && all.every((layer) => layer[to] === layer[from])) continue;
      code.append(this.piece(from, to, scope));
      if (layers.problem[from]) row.classList.add("faulty");
      from = to;
    }
    return row;
  }

  /** A stretch of a line that is the same in every layer. @param {number} from @param {number} to @param {number} lineScope */
  piece(from, to, lineScope) {
    const { model, layers } = this;
    const text = model.data.text.slice(from, to);
    const [scope, name, problem, style] = [layers.scope[from], layers.name[from], layers.problem[from], layers.style[from]];
    const tinted = scope !== lineScope && (text.trim() !== "" || /[^\s]/.test(model.data.text[from - 1] ?? ""));
    if (!tinted && !name && !problem && !style) return text;

    const piece = html("span", this.styleNames[style - 1] ?? "", text);
    if (tinted) this.tint(piece, from, scope);
    if (problem) {
      piece.classList.add(model.data.problems[problem - 1].severity);
      leadsTo("problem", problem - 1, piece).title = model.data.problems[problem - 1].message;
    }
    if (name) {
      leadsTo("name", name - 1, piece).classList.add("name");
      addTo(this.pieces, model.names[name - 1].at[0], piece);
    }
    return piece;
  }

  /** Indentation is left clear, for the bands to show. @param {HTMLElement} piece @param {number} from @param {number} scope */
  tint(piece, from, scope) {
    const { text } = this.model.data;
    const indent = from === 0 || text[from - 1] === "\n" ? indentOf(piece.textContent ?? "") : "";
    const tinted = indent ? html("span", "", piece.textContent?.slice(indent.length)) : piece;
    if (indent) piece.replaceChildren(indent, tinted);
    tinted.classList.add("tinted", tintOf(this.model, scope));
  }

  /**
   * The background of a line of a scope: a band for each scope around it, from that scope's indentation.
   * @param {number} innermost @returns {string}
   */
  background(innermost) {
    const { model } = this;
    const known = this.backgrounds.get(innermost);
    if (known) return known;
    const bands = [];
    for (let scope = innermost; scope && bands.length < MAX_BANDS; scope = model.scope(scope).parent ?? 0) {
      const left = `${this.indent(scope)}ch`;
      const [color, edge] = [`var(--${tintOf(model, scope)})`, `calc(${left} + 1px)`];
      bands.push(`linear-gradient(to right, transparent ${left}, var(--edge) ${left} ${edge}, ${color} ${edge})`);
    }
    this.backgrounds.set(innermost, bands.join());
    return bands.join();
  }

  /** The lesser indentation of a scope's first and last line, in columns. @param {number} scope @returns {number} */
  indent(scope) {
    const { model } = this;
    const starts = model.lines(model.scope(scope).at ?? [0, 0]).map((line) => model.lineStarts[line - 1]);
    return Math.min(...starts.map((start) => widthOf(indentOf(model.data.text.slice(start, start + MAX_INDENT)))));
  }

  /** @param {Focus} focus */
  show({ at, symbol, scope }) {
    const { model, marks } = this;
    marks.clear();
    if (symbol) {
      for (const name of model.namesOf.get(symbol) ?? []) this.mark(name.declares ? "declaration" : "use", name.at);
      const hidden = model.shadowed(symbol);
      if (hidden) this.mark("shadowed", model.symbol(hidden).at);
    }
    const extent = scope ? model.scope(scope).at : undefined;
    this.bracket.hidden = !extent;
    if (extent) {
      const [first, last] = model.lines(extent);
      this.bracket.style.cssText = `--first: ${first - 1}; --lines: ${last - first + 1}`;
    }
    const target = at ?? (symbol ? undefined : extent);
    if (!target) return;
    const row = this.rows[Math.min(model.line(target[0]), this.rows.length) - 1];
    marks.add("current", row);
    if (at && model.namesOf.get(symbol ?? 0)?.some((name) => name.at[0] === at[0])) this.mark("selected", at);
    bringIntoView(this.pane, this.pieces.get(target[0])?.[0] ?? row);
  }

  /** @param {string} className @param {Span | undefined} at */
  mark(className, at) {
    for (const piece of (at && this.pieces.get(at[0])) ?? []) this.marks.add(className, piece);
  }
}

/** The class, and the CSS variable, of a scope's tint. @param {Model} model @param {number} scope @returns {string} */
export function tintOf(model, scope) {
  return `tint-${model.depths[scope] > 0 ? ((model.depths[scope] - 1) % TINTS) + 1 : 0}`;
}

/** For each offset, the number of the last item that covers it. @param {number} length @param {{at?: Span}[]} items */
function paint(length, items) {
  const layer = new Int32Array(length);
  items.forEach(({ at }, i) => {
    if (at) layer.fill(i + 1, at[0], at[1]);
  });
  return layer;
}

/** A span's part of its first line or, if that is empty, the character before. @param {string} text @param {Span} at @returns {Span} */
function visibleSpan(text, [start, end]) {
  const length = text.slice(start, end).split("\n", 1)[0].length;
  if (length > 0) return [start, start + length];
  const before = text.slice(0, start).trimEnd();
  return before ? [before.length - ([...before.slice(-2)].at(-1)?.length ?? 0), before.length] : [start, start + 1];
}

/** @param {string} text @returns {string} */
function indentOf(text) {
  return text.match(/^[ \t]*/)?.[0] ?? "";
}

/** The columns that text takes at most: any character past the alphabets may be wide. @param {string} text @returns {number} */
export function widthOf(text) {
  let width = 0;
  for (const character of text) width += character === "\t" ? TAB_SIZE - (width % TAB_SIZE) : character < "\u1100" ? 1 : 2;
  return width;
}
