// The page's side of the engine. The messages are those of engine/engine.go.

/** @import { Data, Span } from "../../explore/web/data.js" */

/** @typedef {{language: string, parser: string, table: string, text: string}} Program */
/** @typedef {{at: Span, depth?: number, cells: string[]}} Row */
/** @typedef {{file?: string, data?: Data, rows?: Row[], text?: string, note?: string, failed?: boolean}} Answer */

/**
 * Fetches and compiles the engine.
 * @param {string} address @param {(bytes: number) => void} progress @returns {Promise<WebAssembly.Module>}
 */
export async function download(address, progress) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      progress(bytes);
      next.enqueue(chunk);
    },
  });
  const code = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(code).arrayBuffer());
}

/** A worker with an instance of the engine, which is started when it is first asked and answers in turn. */
export class Engine {
  /** @type {Worker | undefined} */
  worker;
  /** @type {Promise<unknown>} */
  lastTurn = Promise.resolve();
  /** @type {((answer: Answer) => void) | undefined} ends the request in progress */
  finish;

  /** @param {string} script @param {Promise<WebAssembly.Module>} module */
  constructor(script, module) {
    this.script = script;
    this.module = module;
  }

  /** @param {Program & {want: string, input?: string}} request @param {(bytes: Uint8Array) => void} [print] @returns {Promise<Answer>} */
  ask(request, print) {
    const turn = this.lastTurn.then(() => this.send(JSON.stringify(request), print));
    this.lastTurn = turn;
    return turn;
  }

  /** @param {string} request @param {(bytes: Uint8Array) => void} [print] @returns {Promise<Answer>} */
  send(request, print) {
    return new Promise((finish) => {
      this.finish = finish;
      const fail = (/** @type {string} */ why) => this.stop({ note: `The engine stopped: ${why}.`, failed: true });
      const post = (/** @type {WebAssembly.Module} */ module) => {
        if (this.finish !== finish) return; // It was stopped while it waited for the download.
        this.worker ??= new Worker(this.script);
        this.worker.onerror = () => fail("its worker could not be started");
        this.worker.onmessage = ({ data: { output, answer, crash } }) => {
          if (output) print?.(output);
          else if (answer) finish(JSON.parse(answer));
          else fail(crash);
        };
        this.worker.postMessage({ module, request });
      };
      this.module.then(post, (error) => finish({ note: `The engine could not be loaded: ${error.message}.`, failed: true }));
    });
  }

  /** Ends the worker, whatever it is doing. @param {Answer} answer what the request in progress gets */
  stop(answer) {
    this.worker?.terminate();
    this.finish?.(answer);
    this.worker = this.finish = undefined;
  }
}
