import { byId } from "../../explore/web/dom.js";

/** @import { Engine, Program } from "./engine.js" */

/** Runs a program in an engine of its own, so that an endless one holds nothing up and can be stopped. */
export class Runner {
  button = byId("run");
  input = /** @type {HTMLTextAreaElement} */ (byId("input"));
  running = false;

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /** @param {Program} program */
  async run(program) {
    const decoder = new TextDecoder();
    this.clear();
    this.show(true, "Running…");
    const { note = "", failed } = await this.engine.ask({ ...program, want: "run", input: this.input.value }, (bytes) => {
      byId("output").append(decoder.decode(bytes, { stream: true }));
    });
    this.show(false, note, failed);
    byId("outcome").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} [note] */
  stop(note = "Stopped.") {
    if (this.running) this.engine.stop({ note });
  }

  clear() {
    const hint = "Press Run to see what the program prints.";
    this.stop(hint);
    byId("output").replaceChildren();
    this.show(false, hint);
  }

  /** @param {boolean} running @param {string} note @param {boolean} [failed] */
  show(running, note, failed = false) {
    this.running = running;
    this.button.textContent = running ? "Stop" : "Run";
    this.button.classList.toggle("running", running);
    byId("outcome").textContent = note;
    byId("outcome").classList.toggle("failed", failed);
  }
}
