/** @import { Data, Focus, Name, Scope, Span, Sym, TraceEvent } from "./data.js" */

/** The analysis, with the indexes that the views need. Steps count from 1. */
export class Model {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.steps = data.events.length;
    this.names = data.names.sort((a, b) => a.at[0] - b.at[0]);
    this.lineStarts = [0, ...Array.from(data.text.matchAll(/\n/g), (match) => match.index + 1)];
    /** @type {Map<number, Name[]>} the names that mean each symbol */
    this.namesOf = new Map();
    /** @type {Map<number, number[]>} the steps that concern the name that starts at each place */
    this.stepsAt = new Map();
    /** @type {Map<number, number[]>} the steps that complete each class */
    this.completions = new Map();
    /** @type {Map<number, number[]>} the symbols that hide each symbol */
    this.hiders = new Map();
    /** @type {Map<number, number>} the step that defines each symbol */
    this.definedAt = new Map();
    /** @type {Map<number, number>} the step that first opens each scope */
    this.openedAt = new Map();
    /** @type {Map<number, number>} the scope that holds each symbol */
    this.homes = new Map();
    /** The depth of each scope, by its number. */
    this.depths = [-1];
    /** The innermost open scope after each step. */
    this.innermost = [0];

    for (const name of this.names) addTo(this.namesOf, name.symbol ?? 0, name);
    data.scopes.forEach((scope, i) => {
      this.depths.push(this.depths[scope.parent ?? 0] + 1);
      for (const symbol of scope.symbols ?? []) if (!this.homes.has(symbol)) this.homes.set(symbol, i + 1);
    });
    const open = [0];
    data.events.forEach((event, i) => {
      if (event.event === "open") open.push(event.scope ?? 0);
      if (event.event === "close") open.pop();
      this.innermost.push(open.at(-1) ?? 0);
      this.index(event, i + 1);
    });
  }

  /** @param {TraceEvent} event @param {number} step */
  index(event, step) {
    const { scope = 0, symbol = 0 } = event;
    if (event.event === "open" && !this.openedAt.has(scope)) this.openedAt.set(scope, step);
    if (event.event === "complete") addTo(this.completions, symbol, step);
    if (event.event === "define" && !this.definedAt.has(symbol)) {
      this.definedAt.set(symbol, step);
      if (event.shadows) addTo(this.hiders, event.shadows, symbol);
    }
    if (event.at && ["define", "lookup", "overload"].includes(event.event)) addTo(this.stepsAt, event.at[0], step);
  }

  /** @param {number} number @returns {Scope} */
  scope(number) {
    return this.data.scopes[number - 1];
  }

  /** @param {number} number @returns {Sym} */
  symbol(number) {
    return this.data.symbols[number - 1];
  }

  /** @param {number} [step] @returns {TraceEvent | undefined} */
  event(step = 0) {
    return this.data.events[step - 1];
  }

  /** The line that holds an offset, from 1. @param {number} offset @returns {number} */
  line(offset) {
    return countUpTo(this.lineStarts, offset, (start) => start);
  }

  /** LINE:COLUMN. @param {Span} at @returns {string} */
  place([offset]) {
    const line = this.line(offset);
    return `${line}:${[...this.data.text.slice(this.lineStarts[line - 1], offset)].length + 1}`;
  }

  /** The first and last line of a span. @param {Span} at @returns {[number, number]} */
  lines([start, end]) {
    return [this.line(start), this.line(Math.max(start, end - 1))];
  }

  /** A scope's kind and name. @param {number} number @returns {string} */
  title(number) {
    const { kind, name } = this.scope(number);
    return name && name !== kind ? `${kind} ${name}` : kind;
  }

  /** The symbol that a symbol hides, if any. @param {number} symbol @returns {number | undefined} */
  shadowed(symbol) {
    return this.event(this.definedAt.get(symbol))?.shadows;
  }

  /** The focus on one step of the replay. @param {number} step @returns {Focus} */
  focusOnStep(step) {
    const event = this.event(step);
    return {
      step,
      replaying: true,
      at: event?.at,
      symbol: event?.symbol,
      scope: event?.scope,
      lookup: event?.walked ? event : undefined,
      overload: event?.event === "overload" ? event : undefined,
    };
  }

  /** The focus on a name, at the step that binds it. @param {Name} name @param {number} step @returns {Focus} */
  focusOnName(name, step) {
    /** @type {Focus} */
    const focus = { step, replaying: false, at: name.at, symbol: name.symbol };
    for (const candidate of this.stepsAt.get(name.at[0]) ?? []) {
      const event = this.data.events[candidate - 1];
      // A default constructor, say, is defined at the name of its class.
      if (event.event === "define" && event.symbol !== name.symbol) continue;
      Object.assign(focus, { step: candidate, scope: event.scope });
      if (event.walked) focus.lookup = event;
      if (event.event === "overload") focus.overload = event;
    }
    return focus;
  }

  /** The focus on a symbol, at its declaration. @param {number} symbol @param {number} step @returns {Focus} */
  focusOnSymbol(symbol, step) {
    const at = this.symbol(symbol).at;
    return { step: this.definedAt.get(symbol) ?? step, replaying: false, at, symbol, scope: this.homes.get(symbol) };
  }
}

/** @template K, V @param {Map<K, V[]>} map @param {K} key @param {V} value */
export function addTo(map, key, value) {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/**
 * Counts the items of a sorted list whose key is at most limit.
 * @template T @param {T[]} list @param {number} limit @param {(item: T) => number} key @returns {number}
 */
export function countUpTo(list, limit, key) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(list[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
