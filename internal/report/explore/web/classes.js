import { bringIntoView, byId, fill, html, leadsTo, Marks, Reveal } from "./dom.js";
import { QueuesView } from "./queues.js";
import { STAGES } from "./words.js";

/** @import { Focus } from "./data.js" */
/** @import { Model } from "./model.js" */

/** Lazily completed classes: how far each has got, and what made its latest stage necessary. */
export class ClassesView {
  marks = new Marks();
  reveal = new Reveal();
  list = html("div", "scroller classes");
  /** @type {Map<number, HTMLElement>} */
  rows = new Map();

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const stages = Object.keys(STAGES).map((stage) => html("span", "stage", stage));
    const head = html("div", "class head", html("span", "", "class"), stages, html("span", "cause", "latest trigger"));
    fill(
      this.list,
      head,
      Array.from(model.completions, ([symbol, steps]) => this.row(symbol, steps)),
    );
    this.queues = new QueuesView(model);
    fill(byId("table-title"), "Queues and completion");
    fill(byId("table"), html("div", "column", this.queues.element, this.list));
  }

  /** @param {number} symbol @param {number[]} steps @returns {HTMLElement} */
  row(symbol, steps) {
    const { model, reveal } = this;
    const { name, owner } = model.symbol(symbol);
    const stages = Object.keys(STAGES).map((stage) => {
      const step = steps.find((one) => model.event(one)?.stage === stage);
      if (!step) return html("span", "stage");
      const dot = reveal.at(step, leadsTo("step", step, html("button", "dot")));
      dot.title = `${STAGES[stage]}: ${model.event(step)?.cause ?? ""}`;
      return html("span", "stage", dot);
    });
    const causes = steps.map((step) => reveal.at(step, html("span", "", model.event(step)?.cause)));
    const title = leadsTo("symbol", symbol, html("span", "who", html("b", "", name), html("span", "place", ` ${owner ?? ""}`)));
    const row = reveal.at(steps[0], html("div", "class", title, stages, html("span", "cause", causes)));
    this.rows.set(symbol, row);
    return row;
  }

  /** @param {Focus} focus */
  show(focus) {
    this.marks.clear();
    this.queues.show(focus);
    this.reveal.show({ ...focus, replaying: focus.replaying || focus.step > 0 });
    const row = this.rows.get(focus.symbol ?? 0);
    this.marks.add("active", row);
    bringIntoView(this.list, row);
  }
}
