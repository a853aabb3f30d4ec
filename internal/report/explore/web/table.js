import { ClassesView } from "./classes.js";
import { bringIntoView, byId, fill, html } from "./dom.js";
import { addTo, countUpTo } from "./model.js";
import { PersistentTable } from "./persistent.js";
import { UndoTable } from "./undo.js";

/** @import { Focus, Moment, View } from "./data.js" */
/** @import { Model } from "./model.js" */

const TITLES = {
  undo: "Hash table with undo stack",
  bst: "Persistent tree",
  tree: "Persistent balanced tree",
  hash: "Persistent hash table",
};

/** The view of the table that the language used. Where that is the scope tree, there is none. @param {Model} model @returns {View[]} */
export function tableView(model) {
  const hasTables = model.data.events.some((event) => event.tables);
  document.body.classList.toggle("no-table", model.completions.size === 0 && !hasTables);
  if (model.completions.size > 0) return [new ClassesView(model)];
  return hasTables ? [new NameSpacesView(model)] : [];
}

/** One table for each name space. That which a step works on is shown, and the others say if it changed them too. */
class NameSpacesView {
  pane = byId("table");
  step = -1;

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
    fill(byId("table-title"), html("span", "title", TITLES[this.chosen.history[0].work.kind]), html("span", "switch", buttons));
  }

  /** @param {Focus} focus */
  show({ step }) {
    if (step !== this.step) {
      this.step = step;
      const concerned = this.spaces.filter(({ history }) => history[this.countAt(history) - 1]?.step === step);
      this.chosen = concerned.findLast(({ history }) => this.undoneIn(history)) ?? concerned.at(-1) ?? this.spaces[this.spaces.length - 1];
    }
    this.draw();
  }

  /** How much of a table's history has happened. @param {Moment[]} history @returns {number} */
  countAt(history) {
    return countUpTo(history, this.step, (moment) => moment.step);
  }

  /** What the current step took back in a table, if it closes a scope. @param {Moment[]} history @returns {string} */
  undoneIn(history) {
    const count = this.countAt(history);
    const now = history[count - 1];
    if (now?.step !== this.step || now.event.event !== "close") return "";
    if (now.work.popped) return `${now.work.popped.length} popped`;
    return now.work.root === history[count - 2]?.work.root ? "" : "restored";
  }

  draw() {
    const { history, table } = this.chosen;
    for (const space of this.spaces) {
      const undone = this.undoneIn(space.history);
      fill(space.button, space.name, undone && `: ${undone}`);
      space.button.ariaPressed = String(space === this.chosen);
      space.button.classList.toggle("changed", undone !== "");
    }
    const count = this.countAt(history);
    const latest = history[count - 1];
    const empty = () => html("p", "hint", "The table is empty. Step forward, or select a name.");
    const room = { width: this.pane.clientWidth, height: this.pane.clientHeight };
    fill(this.pane, latest ? table.draw(count, latest.step === this.step ? latest : undefined, room) : empty());
    for (const part of this.pane.querySelectorAll(".scroller")) bringIntoView(part, part.querySelector(".active"));
  }
}
