// The entry point of the page that "ambit explore" writes.

import { onAddressChange } from "./address.js";
import { byId } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Model } from "./model.js";
import { SourceView } from "./source.js";

export function start() {
  const explorer = new Explorer();
  const model = new Model(JSON.parse(byId("data").textContent ?? ""));
  explorer.load(model, new SourceView(model));
  explorer.restore();
  onAddressChange(() => explorer.restore());
}
