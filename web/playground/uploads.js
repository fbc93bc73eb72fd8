// Files and links that come in. Each opens a new scene.

import { byId, element } from "../viewer/dom.js";
import { toBase64 } from "./bytes.js";
import { closeDialog, openDialog } from "./dialog.js";
import { FlagFields } from "./flag-fields.js";
import { isLink, sceneOf } from "./links.js";
import { button, notify } from "./notices.js";
/** @import { Opening, Refusal, Upload } from "./scene.js" */
/** @import { Session } from "./session.js" */

/** Larger files are refused unread. The engine has the same limit. */
const MOST_FILE_BYTES = 32 << 20;

/**
 * @param {Session} session
 * @param {Opening} opening
 * @param {Upload} upload
 */
function importFiles(session, opening, upload) {
  const names = upload.files.map(({ name }) => name);
  session.ask({
    create: { name: names.join(", "), upload },
    onShown({ kinds, notes }) {
      closeDialog();
      const taken = names.map((name, index) => `${name} as the ${kinds[index]}`).join(", ");
      notify("report", [`Opened ${taken}.`, ...notes, "This is a new scene. The one before it is under Scenes."].join("\n"));
    },
    onRefused: (refusal) => askAboutFiles(session, opening, upload, refusal),
  });
}

/**
 * Shows why files were refused, with what each was taken for and the flags, to be changed and tried again.
 * @param {Session} session
 * @param {Opening} opening
 * @param {Upload} upload
 * @param {Refusal} refusal
 */
function askAboutFiles(session, opening, upload, { mistake, kinds, missingColumns = [] }) {
  const choices = upload.files.map(({ name }, index) => {
    const value = kinds?.[index] ?? "";
    // A tile set or a template is nothing else.
    const offered = value && !opening.kinds.includes(value) ? [value] : opening.kinds;
    const choice = element("select", "", new Option("Choose…", ""), ...offered.map((kind) => new Option(kind)));
    return Object.assign(choice, { value, ariaLabel: `What ${name} is` });
  });
  const fields = new FlagFields(opening.flags);
  fields.show(upload.flags ?? session.scene.flags);
  const shownFlags = JSON.stringify(fields.read());
  const retry = (addsColumns = upload.addsColumns) => {
    const flags = JSON.stringify(fields.read()) === shownFlags ? upload.flags : fields.read();
    importFiles(session, opening, { ...upload, kinds: choices.map(({ value }) => value || null), flags, addsColumns });
  };
  const remedies = fields.advisedBy(mistake).map(([words, follow]) => button(words, () => [follow(), retry()]));
  if (missingColumns.length > 0) remedies.push(button(`Add ${missingColumns.join(", ")} to the crowd`, () => retry(true)));
  const rows = upload.files.map(({ name }, index) => element("label", "", element("span", "", name), choices[index]));
  openDialog(
    "These files are not open yet",
    Object.assign(element("p", "mistake", mistake), { role: "alert" }),
    element("div", "remedies", ...remedies),
    element("div", "entries", ...rows),
    Object.assign(element("details", "", element("summary", "", "Flags"), fields.element), { open: mistake.includes("--") }),
    Object.assign(button("Try again", retry), { className: "primary" }),
  );
}

/**
 * @param {Session} session
 * @param {Opening} opening
 */
export function listenToUploads(session, opening) {
  /** @param {File[]} files */
  async function bringIn(files) {
    const large = files.find(({ size }) => size > MOST_FILE_BYTES);
    if (large) return notify("mistake", `${large.name} is larger than the playground's limit of 32 MiB. Use hitmask run for it.`);
    const unlinked = files.filter(({ name }) => !/\.(tsx|tx|xml)$/i.test(name));
    if (unlinked.length > opening.kinds.length) return notify("mistake", `A scene has at most one file of each kind: ${opening.kinds.join(", ")}.`);
    const contents = await Promise.all(files.map(async (file) => ({ name: file.name, base64: await toBase64(file) }))).catch(() => null);
    if (!contents) return notify("mistake", "That cannot be read. Drop files, not a folder.");
    importFiles(session, opening, { files: contents });
  }

  /** @param {string} link */
  async function follow(link) {
    const create = await sceneOf(link).catch(() => null);
    if (!create) return notify("mistake", "That link is damaged or cut short, or holds more than a link may.");
    session.ask({ create, onShown: () => notify("news", "Opened the link as a new scene. Yours are under Scenes.") });
  }

  function followAddress() {
    const link = location.hash;
    if (!isLink(link)) return;
    // Or a reload would open the link once more.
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
