// The page's one dialog.

import { byId, element } from "../viewer/dom.js";
import { button } from "./notices.js";

/**
 * @param {string} title
 * @param {Node[]} content
 */
export function openDialog(title, ...content) {
  const dialog = byId("dialog", HTMLDialogElement);
  dialog.ariaLabel = title;
  dialog.replaceChildren(element("h2", "", title), ...content, button("Close", closeDialog));
  if (!dialog.open) dialog.showModal();
  return dialog;
}

export function closeDialog() {
  byId("dialog", HTMLDialogElement).close();
}
