// The page's state is kept after the "#" of its address, which a browser never sends to a server.

/** Browsers refuse to change the address more often than this, in milliseconds. */
const ADDRESS_INTERVAL = 350;

/** @type {URLSearchParams | undefined} a state that is waiting for its turn */
let unwritten;
let addressTimer = 0;
/** The address that the page's state belongs to. A browser changes the address first, and tells of that some time later. */
let ownHash = location.hash;

/** @returns {URLSearchParams} */
export function readAddress() {
  return new URLSearchParams(unwritten ?? location.hash.slice(1));
}

/** Sets some fields, and removes those that are given as undefined. @param {Record<string, string | undefined>} fields */
export function updateAddress(fields) {
  const state = readAddress();
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) state.delete(name);
    else state.set(name, value);
  }
  unwritten = state;
  if (!addressTimer) writeAddress();
}

/** Brings the address up to date at once. */
export function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const hash = unwritten?.toString().replaceAll("%3A", ":");
  unwritten = undefined;
  if (hash === undefined || hash === ownHash.slice(1) || location.hash !== ownHash) return;
  history.replaceState(null, "", `#${hash}`);
  ownHash = location.hash;
  addressTimer = setTimeout(writeAddress, ADDRESS_INTERVAL);
}

/** Starts a new entry of the history, so that Back returns to the present state. @param {Record<string, string>} fields */
export function pushAddress(fields) {
  writeAddress();
  history.pushState(null, "", `#${new URLSearchParams(fields)}`);
  ownHash = location.hash;
}

/** Tells of an address that the reader typed, pasted or went back to. @param {() => void} listener */
export function onAddressChange(listener) {
  addEventListener("hashchange", () => {
    unwritten = undefined;
    ownHash = location.hash;
    listener();
  });
}
