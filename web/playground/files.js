// Files and links, in and out.

import { byId, counted, element } from "../viewer/dom.js";
import { toBase64 } from "./bytes.js";
import { LONGEST_LINK, isLink, linkTo, sceneOf } from "./links.js";
import { button, notify } from "./notices.js";
/** @import { Session } from "./session.js" */

/** Larger files are refused unread. The engine has the same limit. */
const MOST_FILE_BYTES = 32 << 20;
const MOST_FILES = 5;

/**
 * @param {Session} session
 * @param {() => void} onNewScene
 */
export function listenToFiles(session, onNewScene) {
  /**
   * @param {File[]} files
   * @param {boolean | null} isXz
   */
  async function bringIn(files, isXz = null) {
    const large = files.find(({ size }) => size > MOST_FILE_BYTES);
    if (large) return notify("mistake", `${large.name} is larger than the playground's limit of 32 MiB. Use hitmask run for it.`);
    if (files.length > MOST_FILES) return notify("mistake", "A scene has five files at most: a crowd, skills, casts, moves and walls.");
    /** @type {(file: File) => Promise<[string, string]>} */
    const read = async (file) => [file.name, await toBase64(file)];
    const contents = await Promise.all(files.map(read)).catch(() => null);
    if (!contents) return notify("mistake", "That cannot be read. Drop files, not a folder.");
    const before = session.scene;
    session.ask({
      upload: { files: contents, isXz },
      onShown({ scene, notes }) {
        if (scene.crowd !== before.crowd || scene.casts !== before.casts) onNewScene();
        notify("news", [`Opened ${files.map(({ name }) => name).join(", ")}.`, ...notes].join("\n"));
      },
      onRefused(mistake) {
        const planes = [button("x and y", () => bringIn(files, false)), button("x and z", () => bringIn(files, true))];
        const asksForPlane = isXz === null && mistake.includes("say which axes are the ground");
        notify("mistake", mistake, ...(asksForPlane ? planes : []));
      },
    });
  }

  /** @param {string} link */
  async function follow(link) {
    const scene = await sceneOf(link).catch(() => null);
    if (!scene) return notify("mistake", "That link is damaged or cut short, or holds more than a link may.");
    session.ask({ scene, onShown: onNewScene });
  }

  function followAddress() {
    const link = location.hash;
    if (!isLink(link)) return;
    // Or a reload would undo what is done next.
    history.replaceState(null, "", location.href.split("#")[0]);
    void follow(link);
  }

  const picker = byId("picker", HTMLInputElement);
  byId("open", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.length) void bringIn([...picker.files]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("receiving");
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("receiving"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("receiving");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void bringIn([...event.dataTransfer.files]);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!isLink(text) || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    void follow(text);
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
function openDialog(title, ...content) {
  const dialog = byId("dialog", HTMLDialogElement);
  dialog.ariaLabel = title;
  dialog.replaceChildren(element("h2", "", title), ...content, button("Close", () => dialog.close()));
  if (!dialog.open) dialog.showModal();
  return dialog;
}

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
 * @param {Session} session
 * @param {boolean} hasDraft
 */
export async function offerFiles(session, hasDraft) {
  const answer = await session.files();
  if ("mistake" in answer) return notify("mistake", answer.mistake);
  const links = answer.files.map(([name, text]) => {
    const file = new Blob([text], { type: "text/plain" });
    const link = element("a", "", name, element("small", "quiet", counted(Math.ceil(file.size / 1000), "kB", "kB")));
    return Object.assign(link, { download: name, href: URL.createObjectURL(file) });
  });
  const saveAll = button("Save all", async () => {
    for (const link of links) {
      link.click();
      // Browsers drop downloads that start together.
      await new Promise((next) => setTimeout(next, 200));
    }
  });
  saveAll.className = "primary";
  const draft = hasDraft ? [element("p", "", "The skills have a mistake, so they are saved as they last were without one.")] : [];
  const how = element("p", "quiet", "In their folder, this gives the same hits:");
  const dialog = openDialog("Save the files", ...draft, element("div", "downloads", ...links), saveAll, how, ...copyable("command", answer.command));
  dialog.addEventListener("close", () => setTimeout(() => links.forEach(({ href }) => URL.revokeObjectURL(href)), 5000), { once: true });
}

/** @param {Session} session */
export async function offerLink(session) {
  const link = await linkTo(session.scene);
  const limit = LONGEST_LINK.toLocaleString("en");
  if (!link) return notify("mistake", `This scene does not fit in a link of ${limit} characters. Save its files instead.`);
  const how = "The whole scene is in the link. Whoever has a playground elsewhere can paste it onto that page.";
  openDialog("Share the scene", element("p", "quiet", how), ...copyable("link", link));
}
