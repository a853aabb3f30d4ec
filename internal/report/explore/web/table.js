import { ClassesView } from "./classes.js";
import { bringIntoView, byId, fill, html } from "./dom.js";
import { addTo, countUpTo } from "./model.js";
import { PersistentTable } from "./persistent.js";
import { UndoTable } from "./undo.js";

/** @import { Focus, Moment, View } from "./data.js" */
/** @import { Model } from "./model.js" */

const TITLES = { undo: "Hash table with undo stack", tree: "Persistent tree", hash: "Persistent hash table" };

/** The view of the table that the language used. Where that is the scope tree, there is none. @param {Model} model @returns {View[]} */
export function tableView(model) {
  if (model.completions.size > 0) return [new ClassesView(model)];
  if (model.data.events.some((event) => event.tables)) return [new NameSpacesView(model)];
  document.body.classList.add("no-table");
  return [];
}

/** One table for each name space. That which a step works on is shown. */
class NameSpacesView {
  pane = byId("table");
  step = 0;

  /** @param {Model} model */
  constructor(model) {
    /** @type {Map<string, Moment[]>} */
    const histories = new Map();
    model.data.events.forEach((event, i) => {
      for (const work of event.tables ?? []) addTo(histories, work.table, { step: i + 1, event, work });
    });
    this.model = model;
    this.spaces = Array.from(histories, ([name, history]) => {
      const { kind } = history[0].work;
      const table = kind === "undo" ? new UndoTable(model, history) : new PersistentTable(model, history);
      return { name, history, table, button: html("button", "chip", name) };
    });
    this.chosen = this.spaces[this.spaces.length - 1];
    for (const space of this.spaces) {
      space.button.onclick = () => {
        this.chosen = space;
        this.draw();
      };
    }
    const buttons = this.spaces.map((space) => space.button);
    fill(byId("table-title"), TITLES[this.chosen.history[0].work.kind], html("span", "switch", buttons));
  }

  /** @param {Focus} focus */
  show({ step }) {
    const { tables = [] } = this.model.event(step) ?? {};
    if (tables.length === 1) this.chosen = this.spaces.find((space) => space.name === tables[0].table) ?? this.chosen;
    this.step = step;
    this.draw();
  }

  draw() {
    const { history, table } = this.chosen;
    for (const space of this.spaces) space.button.ariaPressed = String(space === this.chosen);
    const count = countUpTo(history, this.step, (moment) => moment.step);
    const latest = history[count - 1];
    const empty = () => html("p", "hint", "The table is empty. Step forward, or select a name.");
    fill(this.pane, latest ? table.draw(count, latest.step === this.step ? latest : undefined) : empty());
    for (const part of this.pane.querySelectorAll(".scroller")) bringIntoView(part, part.querySelector(".active"));
  }
}
