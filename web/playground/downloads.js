// Files and links that go out.

import { counted, element } from "../viewer/dom.js";
import { fromBase64 } from "./bytes.js";
import { openDialog } from "./dialog.js";
import { LONGEST_LINK, linkTo } from "./links.js";
import { button, notify } from "./notices.js";
/** @import { State } from "./project.js" */
/** @import { Files } from "./scene.js" */
/** @import { Session } from "./session.js" */

/**
 * A text to take away, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
function copyable(label, text) {
  const field = element("textarea", "");
  Object.assign(field, { value: text, readOnly: true, rows: 3, ariaLabel: label });
  const copy = button(`Copy the ${label}`, async () => {
    field.select();
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    copy.textContent = isCopied ? "Copied" : "It is selected: copy it with Ctrl+C";
  });
  return [field, copy];
}

/**
 * @param {State} state
 * @param {Files} [exported] By the engine. Without that, the files are offered as the scene has them.
 */
export function offerState({ scene, draft }, exported) {
  const files = exported?.files ?? Object.values(scene.files).flatMap((file) => [file, ...(file.linked ?? [])]);
  const unfinished = { name: `unfinished-${scene.files.skills.name}`, text: draft ?? "", base64: undefined };
  const links = [...files, ...(draft === null ? [] : [unfinished])].map(({ name, text, base64 }) => {
    // With a type of text, a browser may add an extension to the name.
    const file = new Blob([text ?? fromBase64(base64 ?? "")], { type: "application/octet-stream" });
    const link = element("a", "", name, element("small", "quiet", counted(Math.ceil(file.size / 1000), "kB", "kB")));
    return Object.assign(link, { download: name.split("/").at(-1), href: URL.createObjectURL(file) });
  });
  const saveAll = button("Save all", async () => {
    for (const link of links) {
      link.click();
      // Browsers drop downloads that start together.
      await new Promise((next) => setTimeout(next, 200));
    }
  });
  saveAll.className = "primary";
  const note = draft === null ? [] : [element("p", "", `The skills are saved as they last were without a mistake. What you typed is in ${unfinished.name}.`)];
  if (files.some(({ name }) => name.includes("/"))) note.push(element("p", "", "A browser saves no folders. Move each file that is listed with a path to that place, where the map looks for it."));
  const how = exported ? [element("p", "quiet", "In their folder, this gives the same hits:"), ...copyable("command", exported.command)] : [];
  const dialog = openDialog("Save the files", ...note, element("div", "downloads", ...links), saveAll, ...how);
  dialog.addEventListener("close", () => setTimeout(() => links.forEach(({ href }) => URL.revokeObjectURL(href)), 5000), { once: true });
}

/** @param {Session} session */
export async function offerFiles(session) {
  const answer = await session.files();
  if ("mistake" in answer) notify("mistake", answer.mistake);
  offerState(session.project.state, "mistake" in answer ? undefined : answer);
}

/** @param {Session} session */
export async function offerLink({ project, scene, draft }) {
  const link = await linkTo(project.name, scene);
  const limit = LONGEST_LINK.toLocaleString("en");
  if (!link) return notify("mistake", `This scene does not fit in a link of ${limit} characters. Save its files instead.`);
  const what = draft === null ? "The whole scene is in the link." : "The link has the skills as they last were without a mistake.";
  const how = `${what} Whoever has a playground elsewhere can paste it onto that page.`;
  openDialog("Share the scene", element("p", "quiet", how), ...copyable("link", link));
}
