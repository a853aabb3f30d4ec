import { tintOf } from "./bands.js";
import { bringIntoView, byId, counted, html, leadsTo, Marks, Reveal } from "./dom.js";
import { linesOf, scopeLink, typeOf } from "./words.js";

/** @import { Focus } from "./data.js" */
/** @import { Model } from "./model.js" */

/** Deeper scopes are listed one under another, since there is no room to indent them. */
const MAX_NESTING = 12;
/** More built-in names than this are folded away, but for the one in focus. */
const MAX_BUILT_IN = 4;

/** The scope tree, as tables inside tables. Scopes from outside the file appear while the focus concerns them. */
export class ScopesView {
  pane = byId("scopes");
  marks = new Marks();
  reveal = new Reveal();
  outside = html("div", "outside");
  /** @type {Map<number, HTMLElement>} */
  boxes = new Map();
  /** @type {Map<number, HTMLElement>} */
  rows = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.pane.replaceChildren();
    const containers = [this.pane];
    model.data.scopes.forEach((scope, i) => {
      if (!scope.at) return;
      const box = this.reveal.at(model.openedAt.get(i + 1), this.box(i + 1, scope.symbols ?? []));
      const container = containers[scope.parent ?? 0];
      container.append(box);
      containers[i + 1] = model.depths[i + 1] < MAX_NESTING ? box : container;
    });
    this.pane.prepend(this.outside);
  }

  /** @param {number} number @param {number[]} symbols @returns {HTMLElement} */
  box(number, symbols) {
    const { model } = this;
    const { at, supers, symbols: all = [] } = model.scope(number);
    const heading = html(
      "div",
      "heading",
      leadsTo("scope", number, html("button", "title", model.title(number))),
      html("span", "badge"),
      html("span", "place", at ? linesOf(model, at) : all.length > 0 && counted(all.length, "symbol")),
    );
    const rows = symbols.map((symbol) => (at ? this.reveal.at(model.definedAt.get(symbol), this.row(symbol)) : this.row(symbol)));
    const builtIn = at ? rows.filter((_, i) => !model.symbol(symbols[i]).at && !model.symbol(symbols[i]).place) : [];
    const fold = builtIn.length > MAX_BUILT_IN && html("button", "link fold", `${builtIn.length} built-in names`);
    if (fold) {
      for (const row of builtIn) row.classList.add("built-in");
      fold.ariaExpanded = "false";
      fold.onclick = () => {
        fold.ariaExpanded = String(fold.ariaExpanded === "false");
      };
    }
    const box = html(
      "div",
      at ? `scope ${tintOf(model, number)}` : "scope",
      heading,
      supers &&
        html(
          "div",
          "inherits",
          "inherits",
          supers.map((scope) => scopeLink(model, scope)),
        ),
      fold,
      rows.length > 0 && html("div", "symbols", rows),
    );
    this.boxes.set(number, box);
    return box;
  }

  /** @param {number} number @returns {HTMLElement} */
  row(number) {
    const symbol = this.model.symbol(number);
    const cells = [html("span", "kind", symbol.kind), html("b", "", symbol.name), html("span", "type", typeOf(symbol))];
    this.rows.set(number, leadsTo("symbol", number, html("div", "symbol", cells)));
    return /** @type {HTMLElement} */ (this.rows.get(number));
  }

  /** @param {Focus} focus */
  show(focus) {
    const { model, marks } = this;
    const { symbol = 0, scope = 0 } = focus;
    const walked = focus.lookup?.walked ?? [];
    marks.clear();
    this.reveal.show(focus);
    this.showOutside(focus);

    walked.forEach((number, i) => {
      const badge = this.boxes.get(number)?.querySelector(".badge") ?? undefined;
      const found = i === walked.length - 1 && symbol > 0;
      marks.add(found ? "found" : "passed", badge);
      const namesakes = focus.lookup && !found ? model.passedOver(number, focus.lookup) : [];
      for (const namesake of namesakes) marks.add("passed-over", this.rows.get(namesake.symbol));
      badge?.replaceChildren(`${i + 1}. ${found ? "found" : (namesakes[0]?.why ?? "not here")}`);
    });
    const current = this.boxes.get(focus.replaying ? model.innermost[focus.step] : scope);
    marks.add("current", current);
    marks.add("declaration", this.rows.get(symbol));
    marks.add("shadowed", this.rows.get(model.shadowed(symbol) ?? 0));
    const row = this.rows.get(symbol);
    bringIntoView(this.pane, row?.checkVisibility() ? row : (this.boxes.get(scope) ?? current)?.firstElementChild);
  }

  /** @param {Focus} focus */
  showOutside({ symbol = 0, scope = 0, lookup }) {
    const { model } = this;
    const isOutside = (/** @type {number} */ number) => number > 0 && !model.scope(number).at;
    const walked = (lookup?.walked ?? []).filter(isOutside).reverse();
    const boxes = walked.map((number) => this.box(number, symbol && number === lookup?.walked?.at(-1) ? [symbol] : []));
    if (isOutside(scope) && !walked.includes(scope)) boxes.push(this.box(scope, model.scope(scope).symbols ?? []));
    this.outside.replaceChildren(...boxes);
  }
}
