// Text in an address is deflated, and then written in the URL-safe form of Base64.

/** The most that the playground takes of a program or of its input, in UTF-16 units. */
export const MAX_TEXT = 100_000;

/** @param {string} text @returns {Promise<string>} */
export async function pack(text) {
  const deflated = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Rejects what is damaged or too long. @param {string} packed @returns {Promise<string>} */
export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (character) => character.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const reader = inflated.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    text += piece.value;
    if (text.length > MAX_TEXT) throw new RangeError("too long");
  }
  return text;
}
