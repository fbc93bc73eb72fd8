// The list of the scenes that the browser keeps.

import { element } from "../viewer/dom.js";
import { closeDialog, openDialog } from "./dialog.js";
import { offerState } from "./downloads.js";
import { button, notify } from "./notices.js";
/** @import { Entry, Library } from "./library.js" */
/** @import { Project } from "./project.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Library} library
 */
export async function listScenes(session, library) {
  const { project } = session;

  /** @param {Entry} entry */
  function entryRow({ id, name, changedAt }) {
    const isOpen = id === library.idOf(project);
    const withProject = async (/** @type {(project: Project) => void} */ use) => {
      const loaded = isOpen ? project : await library.load(id).catch(() => undefined);
      if (loaded) return use(loaded);
      closeDialog();
      notify("mistake", `${name} cannot be read. Another tab may have changed or deleted it: look at the list again.`);
    };
    const open = button(name, () => withProject((open) => [closeDialog(), isOpen || session.ask({ open })]));
    open.append(element("small", "quiet", new Date(changedAt).toLocaleString()));
    // With the focus in the name, a phone would open its keyboard over the list.
    Object.assign(open, { ariaCurrent: String(isOpen), autofocus: isOpen });
    // This needs no engine, so it also serves a scene that cannot be shown.
    const files = button("Files", () => withProject(({ state }) => offerState(state)));
    const remove = button("Delete", async () => {
      if (remove.textContent === "Delete") return void (remove.textContent = "Delete for good");
      await library.remove(id).then(() => row.remove(), () => (remove.textContent = "Not deleted"));
    });
    const row = element("div", "", open, files, ...(isOpen ? [] : [remove]));
    return row;
  }

  const entries = await library.list();
  const [scenes, undone] = [false, true].map((isUndone) => entries.filter((entry) => entry.isUndone === isUndone).map(entryRow));
  const name = Object.assign(element("input", ""), { value: project.name, maxLength: 200 });
  name.addEventListener("change", () => {
    name.value = project.name = name.value.trim() || project.name;
    library.save(project);
    document.querySelector('dialog [aria-current="true"]')?.firstChild?.replaceWith(project.name);
  });
  const undoneList = element("details", "", element("summary", "", "Edits that were undone"), element("div", "entries", ...undone));
  openDialog(
    "Scenes",
    element("label", "", element("span", "quiet", "The name of this scene"), name),
    element("div", "entries", ...scenes),
    ...(undone.length > 0 ? [undoneList] : []),
    element("p", "quiet", "This browser keeps each scene that you change, with its undo. A link, a drop and Reset open a new one."),
  );
}
