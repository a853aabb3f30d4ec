import { byId, fill } from "./dom.js";
import { tell, tellOfSelection } from "./words.js";

/** @import { Focus } from "./data.js" */
/** @import { Model } from "./model.js" */

/** The controls that step and play through the trace, and a sentence about the current step. */
export class Timeline {
  slider = /** @type {HTMLInputElement} */ (byId("slider"));
  speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  step = 0;
  /** 1 while playing, -1 while playing backwards. */
  direction = 0;
  timer = 0;

  /** @type {Model | undefined} */
  model;
  steps = 0;

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.slider.oninput = () => this.move(this.slider.valueAsNumber - this.step);
    for (const [id, by] of Object.entries({ first: -Infinity, back: -1, forward: 1, last: Infinity })) {
      byId(id).onclick = () => this.move(by);
    }
    byId("play").onclick = () => this.toggle(1);
    byId("rewind").onclick = () => this.toggle(-1);
  }

  /** @param {Model} model */
  load(model) {
    this.pause();
    this.model = model;
    this.steps = model.steps;
    this.slider.max = String(model.steps);
  }

  /** @param {number} by */
  move(by) {
    this.pause();
    this.goTo(Math.min(Math.max(this.step + by, 0), this.steps));
  }

  /** Plays, from the other end if this one is reached, or pauses. @param {1 | -1} direction */
  toggle(direction) {
    const wasPlaying = this.direction === direction;
    this.pause();
    if (wasPlaying || this.steps === 0) return;
    const end = direction > 0 ? this.steps : 0;
    if (this.step === end) this.step = this.steps - end;
    this.setDirection(direction);
    const tick = () => {
      this.goTo(this.step + direction);
      if (this.step === end) this.pause();
      else this.timer = setTimeout(tick, Number(this.speed.value));
    };
    tick();
  }

  pause() {
    clearTimeout(this.timer);
    this.setDirection(0);
  }

  /** @param {number} direction */
  setDirection(direction) {
    this.direction = direction;
    byId("play").ariaPressed = String(direction > 0);
    byId("rewind").ariaPressed = String(direction < 0);
  }

  /** @param {Focus} focus */
  show(focus) {
    const { model } = this;
    const { step, timeless } = focus;
    this.step = step;
    this.slider.valueAsNumber = step;
    byId("counter").textContent = `${step} / ${this.steps}`;
    if (model) fill(byId("story"), timeless ? tellOfSelection(model, focus) : tell(model, model.event(step)));
  }
}
