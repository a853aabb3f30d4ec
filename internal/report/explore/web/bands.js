// How the extent of each scope is tinted behind the source.

/** @import { Span } from "./data.js" */
/** @import { Model } from "./model.js" */

const TAB_SIZE = 4;
const TINTS = 4;
/** How many of the scopes around a line show in its indentation. */
const MAX_BANDS = 16;
const MAX_INDENT = 400;

export class Bands {
  /** @type {Map<number, string>} */
  backgrounds = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** The innermost scope at each offset. */
    this.scopes = paint(model.data.text.length + 1, model.data.scopes);
  }

  /** The scope that the line from start to end is drawn in. @param {number} start @param {number} end @returns {number} */
  scopeOfLine(start, end) {
    const { model, scopes } = this;
    // A line that only finishes a scope belongs to it whole.
    const finished = model.scope(scopes[start] || 1).at?.[1] ?? 0;
    return scopes[finished <= end && model.data.text.slice(finished, end).trim() === "" ? start : end] || 1;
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
}

/** The class, and the CSS variable, of a scope's tint. @param {Model} model @param {number} scope @returns {string} */
export function tintOf(model, scope) {
  return `tint-${model.depths[scope] > 0 ? ((model.depths[scope] - 1) % TINTS) + 1 : 0}`;
}

/** For each offset, the number of the last item that covers it. @param {number} length @param {{at?: Span}[]} items */
export function paint(length, items) {
  const layer = new Int32Array(length);
  items.forEach(({ at }, i) => {
    if (at) layer.fill(i + 1, at[0], at[1]);
  });
  return layer;
}

/** A span's part of its first line or, if that is empty, the character before. @param {string} text @param {Span} at @returns {Span} */
export function visibleSpan(text, [start, end]) {
  const length = text.slice(start, end).split("\n", 1)[0].length;
  if (length > 0) return [start, start + length];
  const before = text.slice(0, start).trimEnd();
  return before ? [before.length - ([...before.slice(-2)].at(-1)?.length ?? 0), before.length] : [start, start + 1];
}

/** @param {string} text @returns {string} */
export function indentOf(text) {
  return text.match(/^[ \t]*/)?.[0] ?? "";
}

/** The columns that text takes at most: any character past the alphabets may be wide. @param {string} text @returns {number} */
export function widthOf(text) {
  let width = 0;
  for (const character of text) width += character === "\t" ? TAB_SIZE - (width % TAB_SIZE) : character < "\u1100" ? 1 : 2;
  return width;
}
