import { Bands, indentOf, paint, tintOf, visibleSpan, widthOf } from "./bands.js";
import { bringIntoView, byId, html, leadsTo, Marks } from "./dom.js";
import { addTo } from "./model.js";

/** @import { Focus, Span } from "./data.js" */
/** @import { Model } from "./model.js" */

/** Lines are grouped, so that the browser lays out only the groups in sight. */
const LINES_PER_GROUP = 40;

/** The source, with each scope's extent tinted, and its names and errors marked. */
export class SourceView {
  pane = byId("source");
  marks = new Marks();
  bracket = html("div", "bracket");
  /** @type {HTMLElement[]} */
  rows = [];
  /** @type {Map<number, HTMLElement[]>} the pieces of the name that starts at each offset */
  pieces = new Map();
  /** @type {Map<number, HTMLElement[]>} the pieces of each problem */
  faults = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const { text, syntax, problems } = model.data;
    this.bands = new Bands(model);
    this.styleNames = Object.keys(syntax);
    this.layers = {
      scope: this.bands.scopes,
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
    const scope = this.bands.scopeOfLine(start, end);
    code.style.background = this.bands.background(scope);
    let problem = 0;
    for (let from = start, to = start + 1; to <= end; to++) {
      if (to < end && all.every((layer) => layer[to] === layer[from])) continue;
      code.append(this.piece(from, to, scope));
      problem ||= layers.problem[from];
      from = to;
    }
    if (problem) {
      const { severity, message } = model.data.problems[problem - 1];
      row.append(
        leadsTo("problem", problem, Object.assign(html("button", `mark ${severity}-mark`), { title: message, ariaLabel: message })),
      );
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
      leadsTo("problem", problem, piece).title = model.data.problems[problem - 1].message;
      addTo(this.faults, problem, piece);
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

  /** @param {Focus} focus */
  show({ at, symbol, scope, subject }) {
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
    if (subject?.[0] === "problem") {
      // A later problem at the same place may have taken the pieces.
      const [start] = visibleSpan(model.data.text, model.data.problems[subject[1] - 1].at);
      const pieces = this.faults.get(subject[1]) ?? this.faults.get(this.layers.problem[start]) ?? [];
      const row = this.rows[Math.min(model.line(start), this.rows.length) - 1];
      for (const piece of pieces) marks.add("framed", piece);
      marks.add("current", row);
      bringIntoView(this.pane, pieces[0] ?? row);
      return;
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
