// A scene as the end of an address: `#scene=` and its JSON, deflated, in Base64 for URLs.

import { fromBase64, through, toBase64 } from "./bytes.js";
import { upgraded } from "./migration.js";
/** @import { Scene } from "./scene.js" */

/** Chats and trackers cut longer ones. */
export const LONGEST_LINK = 32_000;
const MOST_UNPACKED_BYTES = 4e6;

/**
 * Null if the scene is too large for a link.
 * @param {string} name
 * @param {Scene} scene
 */
export async function linkTo(name, scene) {
  const json = new Blob([JSON.stringify({ name, ...scene })]);
  if (json.size > MOST_UNPACKED_BYTES) return null;
  const base64 = await toBase64(await through(json, new CompressionStream("deflate")));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return code.length > LONGEST_LINK ? null : `${location.href.split("#")[0]}#scene=${code}`;
}

/** @param {string} text */
export function isLink(text) {
  return text.includes("#scene=");
}

/**
 * It fails if the link is damaged. Whether what it holds is a scene is for the engine to say.
 * @param {string} link
 * @returns {Promise<{name: string, scene: Scene}>}
 */
export async function sceneOf(link) {
  const code = link.slice(link.indexOf("#scene=") + "#scene=".length).trim();
  const packed = fromBase64(code.replaceAll("-", "+").replaceAll("_", "/"));
  const json = await through(packed, new DecompressionStream("deflate"), MOST_UNPACKED_BYTES);
  const { name, ...scene } = JSON.parse(await json.text());
  return { name: typeof name === "string" ? name : "Link", scene: "setup" in scene ? upgraded(scene) : scene };
}
