import { classNames, fill, html, leadsTo } from "./dom.js";

/** @import { Focus } from "./data.js" */
/** @import { Model } from "./model.js" */

/** How many classes of a queue are named. */
const MAX_QUEUED = 6;

/** The classes that wait on each queue, the next one first. */
export class QueuesView {
  element = html("div", "queues");

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.moves = model.data.events.flatMap((event, i) => (event.queue ? [{ ...event, step: i + 1 }] : []));
  }

  /** @param {Focus} focus */
  show({ step }) {
    const queues = new Map(this.moves.map(({ queue = "" }) => [queue, /** @type {Set<number>} */ (new Set())]));
    for (const { event, queue = "", symbol = 0, step: when } of this.moves) {
      if (when > step) break;
      // A class that is being taken is still shown, as it leaves.
      if (event === "enqueue") queues.get(queue)?.add(symbol);
      else if (when < step) queues.get(queue)?.delete(symbol);
    }
    const now = this.model.event(step);
    const rows = Array.from(queues, ([name, waiting]) => {
      const isMoving = (/** @type {number} */ symbol) => now?.queue === name && now.symbol === symbol;
      const named = [...waiting].filter((symbol, i) => i < MAX_QUEUED || isMoving(symbol));
      const chips = named.map((symbol) => {
        const flags = {
          chip: true,
          selected: isMoving(symbol) && now?.event === "enqueue",
          leaving: isMoving(symbol) && now?.event === "dequeue",
        };
        return leadsTo("symbol", symbol, html("button", classNames(flags), this.model.symbol(symbol).name));
      });
      const rest = waiting.size === 0 ? "empty" : waiting.size > named.length && `${waiting.size - named.length} more`;
      return html("div", "queue", html("b", "", name), chips, rest && html("span", "reason", rest));
    });
    fill(this.element, rows);
  }
}
