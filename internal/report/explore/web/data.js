// The shape of the page's data, as data.go writes it. Scopes and symbols are referred to by number, from 1.

/** @typedef {[number, number]} Span a start and an end in the text */

/**
 * @typedef {object} Data
 * @property {string} text
 * @property {Record<string, Span[]>} syntax
 * @property {Scope[]} scopes those of the file in the order in which they open, then any others
 * @property {Sym[]} symbols
 * @property {Name[]} names
 * @property {Problem[]} problems
 * @property {TraceEvent[]} events
 */

/** @typedef {{kind: string, name?: string, at?: Span, parent?: number, supers?: number[], symbols?: number[]}} Scope */
/** @typedef {{name: string, kind: string, type?: string, signature?: string, owner?: string, at?: Span, place?: string}} Sym */
/** @typedef {{at: Span, symbol?: number, declares?: boolean}} Name */
/** @typedef {{at: Span, severity: string, code: string, message: string, notes?: string[]}} Problem */

/**
 * @typedef {object} TraceEvent
 * @property {"open" | "close" | "define" | "lookup" | "complete" | "overload" | "enqueue" | "dequeue"} event
 * @property {Span} [at]
 * @property {string} [name]
 * @property {number} [scope]
 * @property {number} [symbol]
 * @property {number[]} [walked]
 * @property {number} [shadows]
 * @property {number} [overrides]
 * @property {string} [queue]
 * @property {string} [stage]
 * @property {string} [cause]
 * @property {{symbol: number, verdict: string}[]} [candidates]
 * @property {TableStep[]} [tables]
 */

/**
 * @typedef {object} TableStep see sema.TableStep
 * @property {string} table
 * @property {"undo" | "bst" | "tree" | "hash"} kind
 * @property {number} [height]
 * @property {number} [markers]
 * @property {number} [buckets]
 * @property {{bucket: number, entries: number[], longer?: boolean}[]} [chains]
 * @property {number} [entry]
 * @property {number} [hides]
 * @property {number[]} [popped]
 * @property {boolean} [base]
 * @property {number} [root]
 * @property {TableNode[]} [nodes]
 * @property {number[]} [visited]
 */

/** @typedef {{id: number, name?: string, defined?: number, links: number[] | null, copies?: number}} TableNode */

/** @typedef {{step: number, event: TraceEvent, work: TableStep}} Moment a step in the history of one table */

/** @typedef {"name" | "symbol" | "scope" | "problem"} Subject what can be selected. Names count from 0, and the others from 1 */

/**
 * @typedef {object} Focus what every view shows
 * @property {number} step how many events have happened
 * @property {boolean} replaying whether what happens after the step is hidden
 * @property {[Subject, number]} [subject] what the reader selected
 * @property {boolean} [timeless] whether the step has nothing to do with the subject
 * @property {Span} [at] the text in question
 * @property {number} [symbol]
 * @property {number} [scope]
 * @property {TraceEvent} [lookup]
 * @property {TraceEvent} [overload]
 */

/** @typedef {{show(focus: Focus): void}} View */

export {};
