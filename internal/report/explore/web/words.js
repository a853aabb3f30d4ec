// How scopes, symbols and steps are put into words.

import { html, leadsTo } from "./dom.js";

/** @import { Focus, Span, Sym, TraceEvent } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Model } from "./model.js" */

/** @type {Record<string, string>} the stages of a class, in order */
export const STAGES = { entered: "entered", header: "header done", members: "members done", attributed: "attributed" };

/** @param {Model} model @param {Span} at @returns {string} */
export function linesOf(model, at) {
  const [first, last] = model.lines(at);
  return first === last ? `line ${first}` : `lines ${first}–${last}`;
}

/** A symbol's type, unless that only repeats its name. @param {Sym} symbol @returns {string} */
export function typeOf({ kind, name, type = "" }) {
  return type === name || type === `${kind} ${name}` ? "" : type;
}

/** @param {Model} model @param {number} scope @returns {HTMLElement} */
export function scopeLink(model, scope) {
  return leadsTo("scope", scope, html("button", "link", model.title(scope)));
}

/** A symbol's kind, name and place. @param {Model} model @param {number} number @returns {HTMLElement} */
export function symbolLink(model, number) {
  const { kind, name, at } = model.symbol(number);
  const place = at && html("span", "place", ` ${model.place(at)}`);
  return leadsTo("symbol", number, html("button", "link", `${kind} `, html("code", "", name), place));
}

/** One sentence about an event. @param {Model} model @param {TraceEvent | undefined} event @returns {Content} */
export function tell(model, event) {
  if (!event) return "Nothing has happened yet.";
  const { scope = 0, symbol = 0, walked = [], candidates = [] } = event;
  const name = html("code", "", event.name || (symbol > 0 && model.symbol(symbol).name));
  switch (event.event) {
    case "open":
      return [verb("Open"), model.title(scope)];
    case "close":
      return [verb("Close"), model.title(scope), undone(event)];
    case "define": {
      const outer = event.shadows ?? event.overrides;
      const hiding = outer ? [event.shadows ? ", hiding " : ", overriding ", symbolLink(model, outer)] : [];
      return [verb("Define"), symbol && `${model.symbol(symbol).kind} `, name, scope && ` in ${model.title(scope)}`, ...hiding];
    }
    case "lookup": {
      const where = walked.length > 0 && ` in ${model.title(walked[walked.length - 1])}`;
      return [verb("Look up"), name, ...(symbol ? [": found ", symbolLink(model, symbol), where] : [": not found"])];
    }
    case "overload": {
      const chosen = symbol ? html("code", "", model.symbol(symbol).signature) : "none is chosen";
      return [verb("Choose"), name, ` among ${candidates.length}: `, chosen];
    }
    case "complete":
      return [verb("Complete"), name, `: ${STAGES[event.stage ?? ""]}`, event.cause && ` (${event.cause})`];
    case "enqueue":
      return [verb("Put"), name, ` on the ${event.queue} queue`, event.cause && ` (${event.cause})`];
    case "dequeue":
      return [verb("Take"), name, ` from the ${event.queue} queue`, event.cause && ` (${event.cause})`];
  }
}

/** One sentence about a selection that no step concerns. @param {Model} model @param {Focus} focus @returns {Content} */
export function tellOfSelection(model, { subject, symbol, scope, at }) {
  if (subject?.[0] === "problem") {
    const problem = model.data.problems[subject[1] - 1];
    return [verb(`${problem.severity === "error" ? "Error" : "Warning"} at ${model.place(problem.at)}:`), problem.message];
  }
  const what = symbol ? symbolLink(model, symbol) : at ? html("code", "", model.data.text.slice(...at)) : scope && model.title(scope);
  return [verb("Selected"), what, ", which has no step of its own"];
}

/** @param {string} word @returns {HTMLElement} */
function verb(word) {
  return html("b", "", `${word} `);
}

/** What closing a scope popped, in every name space. @param {TraceEvent} event @returns {string} */
function undone({ tables = [] }) {
  const parts = tables.flatMap(({ table, popped }) => (popped ? [`${popped.length} from ${table}`] : []));
  return parts.length > 0 ? `: pop ${parts.join(" and ")}` : "";
}
