// Hosts the viewer: gives it each new picture, and decides which times it shows.

import { replay } from "../viewer/data.js";
import { Viewer } from "../viewer/viewer.js";
import { addStrolls } from "./strolls.js";
/** @import { Host, Place } from "../viewer/viewer.js" */
/** @import { Picture } from "./scene.js" */
/** @import { Session } from "./session.js" */

/** The outcome stands at least this long before the casts play again. */
const MS_OF_REST = 700;

export class Stage {
  /** Is called when the time that is shown has changed. */
  onTime = () => {};
  #session;
  /** When the casts that are shown have ended, and all their hits can be seen. */
  #outcomeTime = 0;
  /** The viewer tells of what it is told too, and that must not come back as the user's choice. */
  #isUpdating = true;
  #wasPlaying = false;

  /**
   * @param {Session} session
   * @param {Picture} picture
   * @param {Host} host
   */
  constructor(session, picture, host) {
    this.#session = session;
    this.picture = picture;
    addStrolls(picture);
    this.viewer = new Viewer(picture.replay, {
      ...host,
      span: (from, until) => this.#span(from, until),
      onPlace: (place) => this.#follow(place),
    });
    this.viewer.timeline.loops = true;
    this.#isUpdating = false;
  }

  /** @param {Picture} picture */
  show(picture) {
    const { viewer } = this;
    const [{ map, timeline }, wasAtOutcome] = [viewer, viewer.timeline.time === this.#outcomeTime];
    const isOtherCast = picture.cast !== this.picture.cast && picture.cast === this.#session.view.cast;
    [this.picture, this.#isUpdating] = [picture, true];
    if (picture.replay !== replay) {
      if (!picture.places) addStrolls(picture);
      viewer.update(picture.replay);
    }
    const edited = replay.casts[picture.cast ?? 0];
    if (map.cast && isOtherCast && map.cast !== edited) {
      // Unlike the viewer's own choosing, this leaves the camera and the time alone.
      map.choose(edited);
      viewer.update(replay);
    }
    viewer.repaint();
    if (wasAtOutcome && !timeline.isPlaying) timeline.seek(this.#outcomeTime);
    this.#isUpdating = false;
  }

  /** Shows all casts, filling the map, with all their hits. */
  survey() {
    this.viewer.choose(replay.casts.length === 1 ? replay.casts[0] : null);
    // To leave room for the tools, and for a skill that grows.
    this.viewer.camera.zoom(0.88);
    this.viewer.timeline.stopAt(this.#outcomeTime);
  }

  playFromStart() {
    const { timeline } = this.viewer;
    timeline.stopAt(timeline.within(0));
    timeline.toggle();
  }

  /** While something is dragged, time that was playing stands where all the hits can be seen. */
  hold() {
    const { timeline } = this.viewer;
    this.#wasPlaying ||= timeline.isPlaying;
    if (timeline.isPlaying) timeline.stopAt(this.#outcomeTime);
    this.viewer.showBody(-1);
  }

  release() {
    if (this.#wasPlaying && !this.viewer.timeline.isPlaying) this.viewer.timeline.toggle();
    this.#wasPlaying = false;
  }

  /** @param {number} body */
  idOf(body) {
    return this.picture.trueIds[body] ?? replay.bodies[body].id;
  }

  /** @param {string} id */
  bodyOf(id) {
    return replay.bodies.findIndex((_, body) => this.idOf(body) === id);
  }

  /**
   * @param {number} from
   * @param {number} until
   * @returns {[number, number]}
   */
  #span(from, until) {
    this.#outcomeTime = Math.ceil(until);
    const { gaits, stepMs } = this.picture.walk;
    return [from, Math.max(until + MS_OF_REST, (gaits[0]?.length ?? 0) * stepMs)];
  }

  /** @param {Place} place */
  #follow({ cast, body }) {
    if (this.#isUpdating) return;
    this.onTime();
    const session = this.#session;
    if (body >= 0) session.select({ kind: "body", id: this.idOf(body) });
    const row = cast ? replay.casts.indexOf(cast) : -1;
    if (row < 0 || row === session.view.cast || session.isWorking) return;
    session.view.cast = row;
    // The viewer has just gone to the end of the slider.
    queueMicrotask(() => this.viewer.timeline.stopAt(this.#outcomeTime));
    session.ask({});
  }
}
