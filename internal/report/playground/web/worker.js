// A worker runs one instance of the engine. Go's own wasm_exec.js is put in front of this file.

/** @type {any} the worker's global object, with what wasm_exec.js and the engine add to it */
const scope = globalThis;

// There are no files, which is not the same as a file system that fails.
for (const call of ["open", "stat", "lstat", "readdir", "readlink"]) {
  scope.fs[call] = (/** @type {any[]} */ ...args) => args.at(-1)(Object.assign(new Error("no such file"), { code: "ENOENT" }));
}
scope.process.cwd = () => "/";

/** @param {MessageEvent<{module: WebAssembly.Module, request: string}>} message */
scope.onmessage = async ({ data: { module, request } }) => {
  try {
    if (!scope.ambitAsk) {
      const go = new scope.Go();
      go.run(await WebAssembly.instantiate(module, go.importObject));
    }
    const answer = scope.ambitAsk(request, (/** @type {Uint8Array} */ output) => scope.postMessage({ output }));
    scope.postMessage(typeof answer === "string" ? { answer } : { crash: "an internal error" });
  } catch (error) {
    scope.postMessage({
      crash: error instanceof RangeError ? "the program is too large or too deeply nested for a browser" : String(error),
    });
  }
};
