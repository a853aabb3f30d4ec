// How scopes, symbols and steps are put into words.

import { html, leadsTo } from "./dom.js";

/** @import { Span, Sym, TraceEvent } from "./data.js" */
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
  const verb = (/** @type {string} */ word) => html("b", "", `${word} `);
  switch (event.event) {
    case "open":
      return [verb("Open"), model.title(scope)];
    case "close":
      return [verb("Close"), model.title(scope)];
    case "define": {
      const hiding = event.shadows ? [", hiding ", symbolLink(model, event.shadows)] : [];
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
  }
}
