// There is one focus; the timeline, clicks and the address move it, and every view shows it.

import { readAddress, updateAddress } from "./address.js";
import { DetailsView } from "./details.js";
import { byId, counted } from "./dom.js";
import { countUpTo } from "./model.js";
import { Panes } from "./panes.js";
import { ScopesView } from "./scopes.js";
import { tableView } from "./table.js";
import { Timeline } from "./timeline.js";

/** @import { Focus, Subject, View } from "./data.js" */
/** @import { Model } from "./model.js" */

/** @type {Subject[]} */
const SUBJECTS = ["name", "symbol", "scope", "problem"];
/** A pointer that moves further than this, in pixels, is dragging. */
const DRAG = 4;

export class Explorer {
  /** @type {Model | undefined} */
  model;
  /** @type {View[]} */
  views = [];
  /** @type {Focus} */
  focus = { step: 0, replaying: false };
  timeline = new Timeline((step) => this.follow("step", step, true));
  panes = new Panes(() => {
    for (const view of this.views) view.show(this.focus);
  });

  constructor() {
    let pressed = { x: 0, y: 0 };
    document.addEventListener("pointerdown", ({ x, y }) => {
      pressed = { x, y };
    });
    document.addEventListener("click", ({ target, x, y, detail }) => {
      if (!(target instanceof Element)) return;
      // A button that kept the focus would take the next Space. One that the keyboard pressed must keep it.
      if (detail > 0) target.closest("button")?.blur();
      const [kind, number] = target.closest("[data-to]")?.getAttribute("data-to")?.split(" ") ?? [];
      const isCopying = detail > 0 && Math.hypot(x - pressed.x, y - pressed.y) > DRAG && !getSelection()?.isCollapsed;
      if (kind && !isCopying) this.follow(/** @type {Subject} */ (kind), Number(number));
    });
    document.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && !event.defaultPrevented && this.press(event)) event.preventDefault();
    });
    byId("problems").onclick = () => this.nextProblem();
  }

  /** Builds the views of an analysis. The caller then gives them a focus. @param {Model} model @param {View} source */
  load(model, source) {
    this.model = model;
    this.focus = { step: 0, replaying: false };
    this.timeline.load(model);
    this.views = [this.timeline, ...tableView(model), source, new ScopesView(model), new DetailsView(model)];

    const { problems } = model.data;
    const errors = problems.filter((problem) => problem.severity === "error").length;
    byId("problems").hidden = problems.length === 0;
    byId("problems").className = errors > 0 ? "" : "warning";
    byId("problems").textContent = errors > 0 ? counted(errors, "error") : counted(problems.length, "warning");
  }

  /** @param {Focus} focus */
  show(focus) {
    this.focus = focus;
    for (const view of this.views) view.show(focus);
    const { step, replaying, subject, at } = focus;
    const fields = Object.fromEntries(SUBJECTS.map((kind) => [kind, kind === subject?.[0] ? String(subject[1]) : undefined]));
    if (fields.name && at) fields.name = this.model?.place(at);
    const isStart = step === 0 && !replaying;
    updateAddress({ step: isStart ? undefined : String(step), ...fields, whole: isStart || replaying || subject ? undefined : "1" });
  }

  /** Shows what the address asks for, as far as the program has it. */
  restore() {
    const { model } = this;
    if (!model) return;
    const address = readAddress();
    const step = Math.min(Math.max(Math.trunc(Number(address.get("step"))) || 0, 0), model.steps);
    const kind = SUBJECTS.find((one) => address.has(one));
    const value = address.get(kind ?? "");
    const number = kind === "name" ? model.names.findIndex((name) => model.place(name.at) === value) : Number(value);
    const isReplay = address.has("step") && !address.has("whole");
    this.timeline.pause();
    this.panes.restore();
    this.show((kind && model.focusOn(kind, number, step)) || (isReplay ? model.focusOnStep(step) : { step, replaying: false }));
  }

  /** @param {Subject | "step"} kind @param {number} number @param {boolean} [keepPlaying] */
  follow(kind, number, keepPlaying) {
    if (!keepPlaying) this.timeline.pause();
    const focus = kind === "step" ? this.model?.focusOnStep(number) : this.model?.focusOn(kind, number, this.focus.step);
    if (kind === "problem") this.panes.revealSource();
    if (focus) this.show(focus);
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key is one of ours */
  press({ key, shiftKey, target }) {
    const { timeline } = this;
    const isTyping = target instanceof Element && target.closest("select, textarea, [contenteditable]");
    if (isTyping || (key === " " && target instanceof HTMLButtonElement)) return false;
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
    const names = this.model?.names ?? [];
    const from = this.focus.at?.[0] ?? -1;
    const before = countUpTo(names, direction > 0 ? from : from - 1, (name) => name.at[0]);
    if (names.length > 0) this.follow("name", (before + names.length - (direction > 0 ? 0 : 1)) % names.length);
  }

  nextProblem() {
    const length = this.model?.data.problems.length ?? 0;
    const [kind, number] = this.focus.subject ?? ["", 0];
    if (length > 0) this.follow("problem", kind === "problem" ? (number % length) + 1 : 1);
  }
}
