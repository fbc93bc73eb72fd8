// Bytes as text and back, for the module, dropped files and links.

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob.slice());
  });
}

/**
 * @param {BlobPart} content
 * @param {CompressionStream | DecompressionStream} codec
 * @param {number} [most] Bytes. It fails as soon as there are more.
 */
export async function through(content, codec, most = Infinity) {
  const reader = new Blob([content]).stream().pipeThrough(codec).getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    most -= part.value.length;
    if (most < 0) throw new RangeError("It unpacks to too much.");
  }
  return new Blob(parts);
}
