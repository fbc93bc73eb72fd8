// The map's keys. They work wherever the focus is, unless its control has a use for them.

/**
 * @param {EventTarget | null} control
 * @param {string} key
 */
function hasUseFor(control, key) {
  if (control instanceof HTMLTextAreaElement) return true;
  if (control instanceof HTMLInputElement) return control.type !== "range" || key.startsWith("Arrow");
  if (control instanceof HTMLSelectElement) return key === " " || key.startsWith("Arrow");
  return control instanceof HTMLButtonElement && key === " ";
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Record<string, (() => void) | undefined>} actions By key.
 */
export function listenToKeys(canvas, actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || hasUseFor(event.target, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  // After a click by mouse, the space bar should play, not click the same button again.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element && target.closest("button")) canvas.focus({ preventScroll: true });
  });
}
