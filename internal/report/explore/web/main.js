// The entry point. There is one focus; the timeline and clicks move it, and every view shows it.

import { DetailsView } from "./details.js";
import { byId, counted } from "./dom.js";
import { countUpTo, Model } from "./model.js";
import { ScopesView } from "./scopes.js";
import { SourceView } from "./source.js";
import { tableView } from "./table.js";
import { Timeline } from "./timeline.js";

/** @import { Focus, View } from "./data.js" */

export function start() {
  new Explorer(new Model(JSON.parse(byId("data").textContent ?? ""))).listen();
}

class Explorer {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.timeline = new Timeline(model, (step) => this.show(model.focusOnStep(step)));
    /** @type {View[]} */
    this.views = [this.timeline, ...tableView(model), new SourceView(model), new ScopesView(model), new DetailsView(model)];
    /** @type {Focus} */
    this.focus = { step: 0, replaying: false };
    /** The problem last gone to. */
    this.problem = -1;
    this.show(this.focus);
  }

  /** @param {Focus} focus */
  show(focus) {
    this.focus = focus;
    for (const view of this.views) view.show(focus);
  }

  listen() {
    document.addEventListener("click", ({ target }) => {
      const link = target instanceof Element && target.closest("[data-to]")?.getAttribute("data-to");
      // A click also ends a drag over text that the reader wants to copy.
      if (link && getSelection()?.isCollapsed !== false) this.follow(link.split(" ")[0], Number(link.split(" ")[1]));
    });
    document.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && this.press(event)) event.preventDefault();
    });
    byId("theme").onclick = switchTheme;
    for (const tab of byId("tabs").querySelectorAll("button")) tab.onclick = () => this.openTab(tab.value);

    const { problems } = this.model.data;
    const errors = problems.filter((problem) => problem.severity === "error").length;
    byId("problems").hidden = problems.length === 0;
    byId("problems").textContent = errors > 0 ? counted(errors, "error") : counted(problems.length, "warning");
    byId("problems").onclick = () => this.nextProblem();
  }

  /** @param {string} kind as given to leadsTo @param {number} number */
  follow(kind, number) {
    const { model } = this;
    const { step } = this.focus;
    this.timeline.pause();
    if (kind === "step") this.show(model.focusOnStep(number));
    if (kind === "name") this.show(model.focusOnName(model.names[number], step));
    if (kind === "symbol") this.show(model.focusOnSymbol(number, step));
    if (kind === "scope") this.show({ step: model.openedAt.get(number) ?? step, replaying: false, scope: number });
    if (kind === "problem") {
      const { at } = model.data.problems[number];
      const name = model.names.find((other) => other.at[0] === at[0]);
      this.problem = number;
      this.show(name ? model.focusOnName(name, step) : { step, replaying: false, at });
    }
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key is one of ours */
  press({ key, shiftKey, target }) {
    const { timeline } = this;
    if (target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement)) return false;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => timeline.move(shiftKey ? -10 : -1),
      ArrowRight: () => timeline.move(shiftKey ? 10 : 1),
      Home: () => timeline.move(-Infinity),
      End: () => timeline.move(Infinity),
      " ": () => timeline.toggle(shiftKey ? -1 : 1),
      n: () => this.nextName(1),
      p: () => this.nextName(-1),
      e: () => this.nextProblem(),
      Escape: () => {
        timeline.pause();
        this.show({ step: this.focus.step, replaying: false });
      },
    };
    actions[key]?.();
    return key in actions;
  }

  /** @param {1 | -1} direction */
  nextName(direction) {
    const { names } = this.model;
    const from = this.focus.at?.[0] ?? -1;
    const before = countUpTo(names, direction > 0 ? from : from - 1, (name) => name.at[0]);
    if (names.length > 0) this.follow("name", (before + names.length - (direction > 0 ? 0 : 1)) % names.length);
  }

  nextProblem() {
    const { length } = this.model.data.problems;
    if (length > 0) this.follow("problem", (this.problem + 1) % length);
  }

  /** A narrow screen shows one view at a time. @param {string} name */
  openTab(name) {
    byId("panes").dataset.tab = name;
    for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaPressed = String(tab.value === name);
    this.show(this.focus);
  }
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}
