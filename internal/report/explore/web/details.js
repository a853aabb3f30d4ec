import { byId, classNames, counted, fill, html, leadsTo } from "./dom.js";
import { countUpTo } from "./model.js";
import { linesOf, STAGES, scopeLink, symbolLink, typeOf } from "./words.js";

/** @import { Focus, Problem, TraceEvent } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Model } from "./model.js" */

/** All that is known of the name or scope in focus. */
export class DetailsView {
  pane = byId("details");

  more = byId("more");

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.pane.onscroll = () => this.showCue();
    this.more.onclick = () => this.pane.scrollBy({ top: this.pane.clientHeight * 0.8, behavior: "smooth" });
  }

  /** @param {Focus} focus */
  show(focus) {
    const { at, symbol, scope, lookup, overload, subject } = focus;
    const { model } = this;
    const chosen = subject?.[0] === "problem" ? subject[1] : 0;
    const covers = (/** @type {Problem} */ p) => at && p.at[0] <= at[0] && at[0] < Math.max(p.at[1], p.at[0] + 1);
    const problems = chosen ? [model.data.problems[chosen - 1]] : model.data.problems.filter(covers);
    const isName = lookup || overload || model.names.some((name) => name.at === at);
    const body = symbol ? this.ofSymbol(symbol, focus) : isName ? this.ofUnbound(focus, problems) : scope && this.ofScope(scope);
    const hint = problems.length === 0 && html("p", "hint", "Select a name in the source, or play the timeline.");
    fill(this.pane, problems.map(this.card, this), body || hint);
    this.pane.scrollTop = 0;
    this.showCue();
  }

  /** A phone shows no scroll bar. */
  showCue() {
    const { scrollHeight, scrollTop, clientHeight } = this.pane;
    this.more.hidden = scrollHeight - scrollTop - clientHeight < 20;
  }

  /** @param {Problem} problem @returns {HTMLElement} */
  card(problem) {
    const { severity, message, at, notes = [] } = problem;
    const { problems } = this.model.data;
    const [number, count] = [problems.indexOf(problem) + 1, problems.length];
    const turn = (/** @type {string} */ arrow, /** @type {string} */ ariaLabel, /** @type {number} */ to) =>
      count > 1 && leadsTo("problem", to, Object.assign(html("button", "link turn", arrow), { ariaLabel }));
    const place = leadsTo("problem", number, html("button", "link", this.model.place(at)));
    const pager = [turn("‹", "Previous", number - 1 || count), `${number} of ${count}`, turn("›", "Next", (number % count) + 1)];
    const heading = html("div", "heading", html("b", "", severity), place, html("span", "place", pager));
    const remarks = notes.map((note) => html("div", "reason", note));
    return html("div", `problem ${severity}`, heading, message, remarks);
  }

  /** @param {number} number @param {Focus} focus @returns {HTMLElement[]} */
  ofSymbol(number, { at, lookup, overload }) {
    const { model } = this;
    const symbol = model.symbol(number);
    const [home, hidden, hiders] = [model.homes.get(number), model.shadowed(number), model.hiders.get(number)];
    const overridden = model.event(model.definedAt.get(number))?.overrides;
    const place = symbol.at ? leadsTo("symbol", number, html("button", "link", model.place(symbol.at))) : symbol.place;
    const holder = symbol.at || !symbol.owner ? home && scopeLink(model, home) : html("code", "", symbol.owner);
    const uses = (model.namesOf.get(number) ?? []).filter((name) => !name.declares);
    const useLinks = uses.map((name) => {
      const link = html("button", classNames({ chip: true, selected: name.at[0] === at?.[0] }), model.place(name.at));
      return leadsTo("name", countUpTo(model.names, name.at[0], (other) => other.at[0]) - 1, link);
    });
    return [
      html("h3", "", html("span", "kind", `${symbol.kind} `), html("code", "", symbol.name)),
      html(
        "dl",
        "",
        overload && this.overloads(overload),
        fact("Type", typeOf(symbol) && html("code", "", typeOf(symbol))),
        fact("Declared", place || holder ? [place, holder && (place ? " in " : "in "), holder] : "outside this file"),
        fact("Shadows", hidden && symbolLink(model, hidden)),
        fact(
          "Shadowed by",
          hiders &&
            html(
              "div",
              "wrap",
              hiders.map((hider) => symbolLink(model, hider)),
            ),
        ),
        fact("Overrides", overridden && symbolLink(model, overridden)),
        lookup && this.chain(lookup),
        this.stages(number),
        fact(uses.length > 0 ? counted(uses.length, "use") : "Uses", uses.length > 0 ? html("div", "wrap", useLinks) : "none in this file"),
      ),
    ];
  }

  /** @param {Focus} focus @param {Problem[]} problems @returns {HTMLElement[]} */
  ofUnbound({ at = [0, 0], lookup, overload }, problems) {
    const name = html("code", "", this.model.data.text.slice(...at));
    const isAmbiguous = problems.some((problem) => problem.code.includes("ambiguous"));
    const kind = isAmbiguous ? `ambiguous ${overload ? "call" : "name"}` : overload ? "unresolved call" : "unknown name";
    const facts = html("dl", "", overload && this.overloads(overload), lookup && this.chain(lookup));
    return [html("h3", "", html("span", "kind", `${kind} `), name), facts];
  }

  /** @param {number} number @returns {HTMLElement[]} */
  ofScope(number) {
    const { model } = this;
    const { at, parent, supers, symbols = [] } = model.scope(number);
    const links = symbols.map((symbol) => leadsTo("symbol", symbol, html("button", "chip", model.symbol(symbol).name)));
    return [
      html("h3", "", html("span", "kind", "scope "), model.title(number)),
      html(
        "dl",
        "",
        fact("Extent", at ? linesOf(model, at) : "outside this file"),
        fact("Inside", parent && scopeLink(model, parent)),
        fact(
          "Inherits",
          supers &&
            html(
              "div",
              "wrap",
              supers.map((scope) => scopeLink(model, scope)),
            ),
        ),
        fact("Symbols", links.length > 0 ? html("div", "wrap", links) : at && "none"),
      ),
    ];
  }

  /** @param {TraceEvent} lookup @returns {HTMLElement[]} */
  chain(lookup) {
    const { walked = [], symbol } = lookup;
    const links = walked.map((scope, i) => {
      const found = symbol && i === walked.length - 1;
      const { at, name } = this.model.scope(scope);
      const place = at && !name && html("span", "reason", ` ${linesOf(this.model, at)}`);
      const namesake = !found && this.model.passedOver(scope, lookup)[0];
      const why = namesake && html("div", "reason", symbolLink(this.model, namesake.symbol), `: ${namesake.why}`);
      return html("li", found ? "found" : "passed", scopeLink(this.model, scope), place, why);
    });
    return fact("Lookup", html("ol", "chain", links));
  }

  /** @param {TraceEvent} overload @returns {HTMLElement[]} */
  overloads({ candidates = [], symbol: chosen }) {
    const winnerFirst = candidates.toSorted((a, b) => Number(b.symbol === chosen) - Number(a.symbol === chosen));
    const items = winnerFirst.map(({ symbol, verdict }) => {
      const link = leadsTo("symbol", symbol, html("button", "link", html("code", "", this.model.symbol(symbol).signature)));
      return html("li", symbol === chosen ? "found" : "passed", link, html("div", "reason", verdict));
    });
    return [html("dt", "wide", "Overloads"), html("dd", "wide", html("ul", "verdicts", items))];
  }

  /** @param {number} symbol @returns {HTMLElement[]} */
  stages(symbol) {
    const items = (this.model.completions.get(symbol) ?? []).map((step) => {
      const { stage = "", cause } = this.model.data.events[step - 1];
      return html("li", "", leadsTo("step", step, html("button", "link", STAGES[stage])), cause && html("span", "reason", ` ${cause}`));
    });
    return fact("Stages", items.length > 0 && html("ul", "", items));
  }
}

/** A term and its description, or nothing if there is none. @param {string} term @param {Content} description @returns {HTMLElement[]} */
function fact(term, description) {
  return description ? [html("dt", "", term), html("dd", "", description)] : [];
}
