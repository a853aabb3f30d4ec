/** @import { Data, Focus, Name, Scope, Span, Subject, Sym, TraceEvent } from "./data.js" */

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

  /**
   * The focus on what the reader selects, at the step that concerns it, or else at the given one.
   * @param {Subject} kind @param {number} number @param {number} step @returns {Focus | undefined} nothing if there is no such thing
   */
  focusOn(kind, number, step) {
    /** @type {Partial<Focus> | undefined} */
    let found;
    if (kind === "name" && this.names[number]) found = this.aboutName(this.names[number]);
    if (kind === "scope" && this.scope(number)) found = { step: this.openedAt.get(number), scope: number };
    if (kind === "symbol" && this.symbol(number)) {
      found = { step: this.definedAt.get(number), at: this.symbol(number).at, symbol: number, scope: this.homes.get(number) };
    }
    if (kind === "problem" && this.data.problems[number - 1]) {
      const { at } = this.data.problems[number - 1];
      const name = this.names.find((other) => other.at[0] === at[0] && other.at[1] === at[1]);
      found = name ? this.aboutName(name) : { at };
    }
    return found && { ...found, step: found.step ?? step, timeless: !found.step, replaying: false, subject: [kind, number] };
  }

  /** @param {Name} name @returns {Partial<Focus>} */
  aboutName(name) {
    /** @type {Partial<Focus>} */
    const focus = { at: name.at, symbol: name.symbol };
    for (const step of this.stepsAt.get(name.at[0]) ?? []) {
      const event = this.data.events[step - 1];
      // A default constructor, say, is defined at the name of its class.
      if (event.event === "define" && event.symbol !== name.symbol) continue;
      Object.assign(focus, { step, scope: event.scope });
      if (event.walked) focus.lookup = event;
      if (event.event === "overload") focus.overload = event;
    }
    return focus;
  }

  /**
   * The symbols of a scope that have the name of a lookup which passed the scope by, each with the reason.
   * @param {number} scope @param {TraceEvent} lookup @returns {{symbol: number, why: string}[]}
   */
  passedOver(scope, lookup) {
    const namesakes = (this.scope(scope).symbols ?? []).filter((one) => one !== lookup.symbol && this.symbol(one).name === lookup.name);
    const step = namesakes.length > 0 ? this.data.events.indexOf(lookup) + 1 : 0;
    const wanted = lookup.symbol ? this.symbol(lookup.symbol).kind : "";
    return namesakes.map((symbol) => {
      const { at, kind } = this.symbol(symbol);
      const isOrdered = kind === "variable" || (this.definedAt.get(symbol) ?? 0) > step;
      if (isOrdered && at && lookup.at && at[0] > lookup.at[0]) return { symbol, why: "declared later" };
      const isUnfinished = (this.definedAt.get(symbol) ?? 0) > step || (kind === "variable" && wanted === kind);
      return { symbol, why: isUnfinished ? "not yet in scope" : "does not apply" };
    });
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
