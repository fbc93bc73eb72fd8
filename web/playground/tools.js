// What a pointer does on the map, by the tool that is in hand.

import { replay } from "../viewer/data.js";
import { byId } from "../viewer/dom.js";
import { gripsOf, onScreen, pixelsApart, placeOf, wallAt } from "./grips.js";
/** @import { Drag } from "../viewer/pointers.js" */
/** @import { Grip } from "./grips.js" */
/** @import { Edit, Handle, Point, Thing } from "./scene.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

/** @type {Record<string, string>} */
const HINTS = {
  move: "Drag the caster, the aim, a white handle, a body or a wall. Point at a body to see why it is hit or missed.",
  body: "Click to add a body like the selected one, or like the nearest.",
  wall: "Drag to draw a wall.",
  cast: "Click to add a caster, or drag to aim it as well.",
  erase: "Click a body, a wall, a caster or an aim to remove it.",
};
/** In a larger crowd, drawn small, a drag must be able to pan. So a body is first selected. */
const FEW_BODIES = 1000;

export class Tools {
  tool = "move";
  #session;
  #stage;
  #feeler = document.createElement("canvas").getContext("2d");

  /**
   * @param {Session} session
   * @param {Stage} stage
   */
  constructor(session, stage) {
    this.#session = session;
    this.#stage = stage;
    for (const tool of Object.keys(HINTS)) byId(`tool-${tool}`, HTMLElement).addEventListener("click", () => this.take(tool));
    const canvas = byId("map", HTMLCanvasElement);
    canvas.addEventListener("pointermove", ({ offsetX, offsetY, buttons }) => {
      if (buttons) return;
      const isOnGrip = this.tool === "move" && this.#gripAt([offsetX, offsetY], false);
      canvas.style.cursor = this.tool !== "move" ? "crosshair" : isOnGrip ? "grab" : "default";
    });
    this.take("move");
  }

  /** @param {string} tool */
  take(tool) {
    this.tool = tool;
    for (const other of Object.keys(HINTS)) byId(`tool-${other}`, HTMLElement).ariaPressed = String(other === tool);
    Object.assign(byId("hint", HTMLElement), { textContent: HINTS[tool], className: tool === "move" ? "basic" : "" });
  }

  /**
   * With the digits that a pixel can tell apart.
   * @param {number[]} point
   * @returns {Point}
   */
  rounded([x, y]) {
    const digits = Math.min(Math.max(Math.ceil(Math.log10(this.#stage.viewer.camera.scale / 2)), 0), 6);
    return [Number(x.toFixed(digits)), Number(y.toFixed(digits))];
  }

  /** @param {Point} pixel */
  #world(pixel) {
    return this.rounded(this.#stage.viewer.camera.world(...pixel));
  }

  /**
   * @param {Point} pixel
   * @param {PointerEvent} event
   * @returns {Drag | null}
   */
  grab(pixel, { button, pointerType }) {
    if (button !== 0) return null;
    const [session, isTouch] = [this.#session, pointerType === "touch"];
    if (this.tool !== "move" && this.tool !== "erase") return this.#add(pixel, isTouch);
    const grip = this.#gripAt(pixel, isTouch);
    if (!grip) return this.#stage.viewer.map.bodyAt(...pixel) < 0 ? { drop: () => this.#tap(pixel) } : null;
    if (grip.handle) return this.#pull(grip.handle, pixel, isTouch);
    const { thing } = grip;
    if (this.tool === "erase") return { drop: () => session.ask({ edit: { do: "remove", thing } }) };
    // Bodies and walls cover much of a small map, and a finger on one mostly means to pan.
    const isSelected = JSON.stringify({ ...thing, end: null }) === JSON.stringify({ ...session.view.selection, end: null });
    if (isTouch && !isSelected && (thing.kind === "body" || thing.kind === "wall")) return { drop: () => this.#tap(pixel, thing) };
    return this.#carry(thing, pixel, isTouch);
  }

  /**
   * Opens the card of the body at a pixel, and selects a thing, or else that body.
   * @param {Point} pixel
   * @param {Thing} [thing]
   */
  #tap(pixel, thing) {
    const { viewer } = this.#stage;
    const body = viewer.map.bodyAt(...pixel);
    this.#session.select(thing ?? (body < 0 ? null : { kind: "body", id: this.#stage.idOf(body) }));
    viewer.showBody(body, ...pixel);
  }

  /**
   * What the tool in hand adds.
   * @param {Point} from
   * @param {Point | null} to
   * @returns {Edit | null}
   */
  addition(from, to) {
    const { cast, selection } = this.#session.view;
    const [start, end] = [this.#world(from), to && this.#world(to)];
    if (this.tool === "body") return { do: "addBody", at: end ?? start, like: selection?.kind === "body" ? selection.id : null };
    if (this.tool === "cast") return { do: "addCast", at: start, toward: end, like: cast };
    return this.tool === "wall" && end ? { do: "addWall", from: start, to: end } : null;
  }

  /**
   * @param {Point} pixel
   * @param {boolean} isTouch
   * @returns {Grip | undefined}
   */
  #gripAt(pixel, isTouch) {
    const [stage, { selection }] = [this.#stage, this.#session.view];
    const [{ map, camera }, reach] = [stage.viewer, isTouch ? 24 : 14];
    const gap = (/** @type {Grip} */ { at, thing }) => pixelsApart(onScreen(stage, at), pixel) * (thing?.kind === "wall" ? 1.5 : 1);
    const grips = gripsOf(stage, selection).filter((grip) => gap(grip) <= reach && (grip.thing || this.tool === "move"));
    if (grips.length > 0) return grips.sort((a, b) => gap(a) - gap(b))[0];

    const [at, body] = [this.#world(pixel), map.bodyAt(...pixel)];
    const wall = this.#feeler ? wallAt(this.#feeler, stage, pixel, body < 0 ? reach / 2 : 3) : -1;
    if (wall >= 0) return { thing: { kind: "wall", row: wall, end: null }, at };
    if (body < 0) return undefined;
    const id = stage.idOf(body);
    const isPlain = replay.bodies.length <= FEW_BODIES || replay.bodies[body].states[0][2] * camera.scale >= 4;
    const isMeant = isPlain || this.tool === "erase" || (selection?.kind === "body" && selection.id === id);
    return isMeant ? { thing: { kind: "body", id }, at } : undefined;
  }

  /**
   * A drag that edits once the pointer has really moved, and otherwise is a tap.
   * @param {Point} from
   * @param {boolean} isTouch
   * @param {{begin?: () => void, edit: (to: Point) => Edit | null, tap?: () => void, gesture?: object}} steps
   * @returns {Drag}
   */
  #drag(from, isTouch, { begin, edit, tap, gesture = {} }) {
    let hasBegun = false;
    return {
      move: (...to) => {
        if (!hasBegun && pixelsApart(from, to) < (isTouch ? 8 : 3)) return;
        if (!hasBegun) {
          this.#stage.hold();
          document.body.classList.add("practised");
          begin?.();
        }
        hasBegun = true;
        const change = edit(to);
        if (change) this.#session.ask({ edit: change, gesture });
      },
      drop: () => (hasBegun ? this.#stage.release() : tap?.()),
      cancel: () => {
        if (hasBegun) this.#session.ask({ gesture });
        this.#stage.release();
      },
    };
  }

  /**
   * @param {Thing} thing
   * @param {Point} from
   * @param {boolean} isTouch
   */
  #carry(thing, from, isTouch) {
    const { viewer } = this.#stage;
    const isPlaying = viewer.timeline.isPlaying;
    let [x, y] = viewer.camera.world(...from);
    if (!isTouch) this.#session.select(thing);
    return this.#drag(from, isTouch, {
      begin: () => {
        this.#session.select(thing);
        // Time has jumped, and a body that walks has jumped with it.
        [x, y] = (isPlaying && thing.kind === "body" && placeOf(this.#stage, thing)) || [x, y];
      },
      edit: (to) => {
        const [toX, toY] = viewer.camera.world(...to);
        return { do: "shift", thing, by: this.rounded([toX - x, toY - y]) };
      },
      tap: () => this.#tap(from, thing),
    });
  }

  /**
   * @param {Handle} handle
   * @param {Point} from
   * @param {boolean} isTouch
   */
  #pull({ skill, key, rail }, from, isTouch) {
    return this.#drag(from, isTouch, {
      tap: () => this.#tap(from),
      edit: (to) => {
        const gaps = rail.map((stop) => pixelsApart(onScreen(this.#stage, stop.slice(1)), to));
        return { do: "turnDial", skill, key, value: rail[gaps.indexOf(Math.min(...gaps))][0] };
      },
    });
  }

  /**
   * @param {Point} from
   * @param {boolean} isTouch
   */
  #add(from, isTouch) {
    const [gesture, first] = [{}, this.addition(from, null)];
    const add = () => first && this.#session.ask({ edit: first, gesture });
    // A finger may turn out to be half of a pinch.
    if (!isTouch) add();
    /** @type {(to: Point) => Edit | null} */
    const edit = (to) => {
      // By now the addition is selected, and must not be taken for its own model.
      const next = this.addition(from, to);
      return next && first && "like" in first ? Object.assign(next, { like: first.like }) : next;
    };
    return this.#drag(from, isTouch, { edit, gesture, tap: isTouch ? add : undefined });
  }
}
