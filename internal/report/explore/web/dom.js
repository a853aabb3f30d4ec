// Helpers for building the page. A program's text only ever becomes text nodes, never markup.

/** @import { Focus } from "./data.js" */
/** @typedef {Node | string | undefined | false | 0 | (Node | string | undefined | false | 0)[]} Content */

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} parent @param {Content[]} content */
export function fill(parent, ...content) {
  parent.replaceChildren();
  for (const child of content.flat()) if (child) parent.append(child);
}

/** @param {string} tag @param {string} className @param {Content[]} content @returns {HTMLElement} */
export function html(tag, className, ...content) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, ...content);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Content[]} content @returns {SVGElement} */
export function svg(tag, attributes, ...content) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...content);
  return element;
}

/**
 * Makes a click on an element move the focus. main.js listens for these.
 * @template {HTMLElement | SVGElement} E
 * @param {"name" | "symbol" | "scope" | "step" | "problem"} kind @param {number} number @param {E} element @returns {E}
 */
export function leadsTo(kind, number, element) {
  element.dataset.to = `${kind} ${number}`;
  return element;
}

/** Joins the class names that apply. @param {Record<string, unknown>} flags @returns {string} */
export function classNames(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @param {number} n @param {string} noun @returns {string} */
export function counted(n, noun) {
  return `${n} ${noun}${n === 1 ? "" : "s"}`;
}

/** Scrolls one pane, and only if an element is out of its sight. @param {Element} pane @param {Element | null} [element] */
export function bringIntoView(pane, element) {
  if (!element?.getClientRects().length) return;
  const [frame, box, edge] = [pane.getBoundingClientRect(), element.getBoundingClientRect(), 24];
  if (box.top < frame.top + edge || box.bottom > frame.bottom - edge) pane.scrollTop += box.top - frame.top - frame.height / 3;
  if (box.left < frame.left || Math.min(box.right, box.left + frame.width / 2) > frame.right) {
    const left = pane.scrollLeft + box.left - frame.left;
    pane.scrollLeft = left + box.width < frame.width ? 0 : left - frame.width / 3;
  }
}

/** Classes that last until the next focus, so that a step touches only the elements that change. */
export class Marks {
  /** @type {[Element, string][]} */
  marked = [];

  /** @param {string} className @param {Element | undefined} element */
  add(className, element) {
    if (!element) return;
    element.classList.add(className);
    this.marked.push([element, className]);
  }

  clear() {
    for (const [element, className] of this.marked.splice(0)) element.classList.remove(className);
  }
}

/** Gives the class "future" to the elements whose step the replay has not reached. */
export class Reveal {
  /** @type {Element[][]} by step */
  elements = [];
  reached = Infinity;

  /** @template {Element} E @param {number | undefined} step @param {E} element @returns {E} */
  at(step, element) {
    if (step) {
      this.elements[step] ??= [];
      this.elements[step].push(element);
    }
    return element;
  }

  /** @param {Focus} focus */
  show(focus) {
    const reached = focus.replaying ? focus.step : Infinity;
    const last = Math.min(Math.max(reached, this.reached), this.elements.length);
    for (let step = Math.min(reached, this.reached) + 1; step <= last; step++) {
      for (const element of this.elements[step] ?? []) element.classList.toggle("future", step > reached);
    }
    this.reached = reached;
  }
}
