// The playground's keys. They come before the viewer's, which get what is left.

import { replay } from "../viewer/data.js";
import { byId } from "../viewer/dom.js";
import { onScreen, placeOf } from "./grips.js";
/** @import { Point, Thing } from "./scene.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Tools } from "./tools.js" */

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, string | undefined>} */
const TOOL_KEYS = { v: "move", b: "body", w: "wall", c: "cast", e: "erase" };

/**
 * @param {Session} session
 * @param {Stage} stage
 * @param {Tools} tools
 */
export function listenToShortcuts(session, stage, tools) {
  const { viewer } = stage;
  /** The arrows that are held now, and how far they have gone. @type {{by: Point} | null} */
  let nudge = null;

  /** @param {number} step */
  function selectNext(step) {
    const { casts, walls } = stage.picture;
    /** @type {Thing[]} */
    const things = [
      ...casts.flatMap((_, row) => /** @type {Thing[]} */ ([{ kind: "caster", row }, { kind: "aim", row }])),
      ...walls.flatMap((_, row) => [null, 0, 1].map((end) => /** @type {Thing} */ ({ kind: "wall", row, end }))),
      ...replay.bodies.map((_, body) => /** @type {Thing} */ ({ kind: "body", id: stage.idOf(body) })),
    ];
    const selected = JSON.stringify(session.view.selection);
    const index = things.findIndex((thing) => JSON.stringify(thing) === selected);
    const thing = things.at((Math.max(index, step > 0 ? -1 : 0) + step) % things.length);
    session.select(thing ?? null);
    const at = thing && placeOf(stage, thing);
    if (!at) return;
    if (!viewer.camera.sees([...at, ...at])) [viewer.camera.x, viewer.camera.y] = at;
    viewer.showBody(thing.kind === "body" ? stage.bodyOf(thing.id) : -1, ...onScreen(stage, at));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function actionOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
    const isTyping = target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && !["range", "checkbox"].includes(target.type));
    if (isTyping || altKey || byId("dialog", HTMLDialogElement).open) return undefined;
    const [letter, { selection: thing }] = [key.toLowerCase(), session.view];
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return undefined;
      return () => byId(letter === "y" || shiftKey ? "redo" : "undo", HTMLElement).click();
    }
    if (target instanceof HTMLSelectElement) return undefined;
    const [tool, arrow] = [TOOL_KEYS[letter], ARROWS[key]];
    if (tool) return () => tools.take(tool);
    if (letter === "n" || letter === "p") return () => selectNext(letter === "n" ? 1 : -1);
    if (key === "Escape") return () => [tools.take("move"), session.select(null)];
    if (key === "Enter" && !(target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement) && !(target instanceof Element && target.closest("summary"))) {
      const [column, row] = [viewer.camera.width / 2, viewer.camera.height / 2];
      const edit = tools.addition([column, row], tools.tool === "wall" ? [column, row - 80] : null);
      return edit ? () => session.ask({ edit }) : undefined;
    }
    if (!thing) return undefined;
    if (key === "Delete" || key === "Backspace") return () => session.ask({ edit: { do: "remove", thing } });
    if (!arrow || target instanceof HTMLInputElement) return undefined;
    return () => {
      const step = (shiftKey ? 40 : 5) / viewer.camera.scale;
      nudge ??= { by: [0, 0] };
      nudge.by = tools.rounded(nudge.by.map((sum, axis) => sum + arrow[axis] * step));
      session.ask({ edit: { do: "shift", thing, by: nudge.by }, gesture: nudge });
    };
  }

  addEventListener(
    "keydown",
    (event) => {
      if (!ARROWS[event.key]) nudge = null;
      const action = actionOf(event);
      if (!action) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      action();
    },
    { capture: true },
  );
  for (const type of ["keyup", "blur"]) addEventListener(type, () => (nudge = null));
}
