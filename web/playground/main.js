// The playground: joins the session to the viewer, the panels and the browser's storage.

import { byId } from "../viewer/dom.js";
import { Editor } from "./editor.js";
import { unpackEngine } from "./engine.js";
import { listenToFiles, offerFiles, offerLink } from "./files.js";
import { paintGrips } from "./grips.js";
import { button, dismiss, notify } from "./notices.js";
import { ScenePanel } from "./scene-panel.js";
import { Session } from "./session.js";
import { listenToShortcuts } from "./shortcuts.js";
import { SkillPanel } from "./skill-panel.js";
import { Stage } from "./stage.js";
import { Locker } from "./storage.js";
import { Tools } from "./tools.js";
/** @import { Picture, Scene } from "./scene.js" */
/** @import { Desk, Work } from "./storage.js" */

/** After this long, a change that is still under way can be stopped. */
const MS_OF_PATIENCE = 1500;

/** @type {(id: string, onClick: () => unknown) => void} */
const onClick = (id, listener) => byId(id, HTMLElement).addEventListener("click", listener);

/**
 * The first picture: of the work that was kept, or else of the page's own scene.
 * @param {Session} session
 * @param {Work | undefined} work
 * @returns {Promise<Picture>}
 */
function firstPicture(session, work) {
  const opening = session.scene;
  if (work) Object.assign(session, work);
  return new Promise((resolve, reject) => {
    const onRefused = (/** @type {string} */ mistake) => {
      if (!work) return reject(new Error(mistake));
      notify("mistake", `The scene that was kept cannot be shown: ${mistake}`);
      resolve(firstPicture(Object.assign(session, { scene: opening, past: [], future: [] }), undefined));
    };
    session.ask({ onShown: ({ picture }) => resolve(picture), onRefused });
  });
}

/** @param {Session} session */
function showProgress(session) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let patience;
  const stop = button("Stop", () => session.stop());
  const wait = () => {
    clearTimeout(patience);
    if (stop.isConnected) dismiss();
    stop.remove();
    if (session.isWorking) patience = setTimeout(() => notify("news", "Replaying…", stop), MS_OF_PATIENCE);
  };
  for (const type of ["busy", "picture"]) session.addEventListener(type, wait);
  session.addEventListener("mistake", (event) => event instanceof ErrorEvent && notify("mistake", event.message));
}

/**
 * In a narrow window, one panel is shown at a time.
 * @param {Editor} editor
 */
function listenToTabs(editor) {
  const tabs = byId("tabs", HTMLElement).querySelectorAll("button");
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      document.body.dataset.tab = tab.value;
      for (const other of tabs) other.ariaPressed = String(other === tab);
      if (editor.draft === null) editor.scrollToSkill();
    });
  }
  tabs[0].click();
}

/**
 * @param {Stage} stage
 * @param {Editor} editor
 * @param {Desk | undefined} desk
 */
function restoreDesk(stage, editor, desk) {
  const { camera, timeline } = stage.viewer;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  stage.survey();
  if (desk) [camera.x, camera.y, camera.scale] = desk.camera;
  if (typeof desk?.time === "number") timeline.stopAt(timeline.within(desk.time));
  else if (!isStill) stage.playFromStart();
  if (typeof desk?.draft === "string") editor.type(desk.draft);
}

async function start() {
  byId("outcome", HTMLElement).append(...document.querySelectorAll("body > nav, body > aside"));
  document.querySelector("main")?.append(...byId("over-the-map", HTMLTemplateElement).content.children);
  byId("speed", HTMLSelectElement).value = "1";
  const written = byId("opening", HTMLScriptElement);
  /** @type {Scene} */
  const opening = JSON.parse(written.text);
  const locker = new Locker(written.dataset.hash ?? "");
  const [module, { work, desk }] = await Promise.all([unpackEngine(), locker.open()]);
  const session = new Session(module, opening);
  session.view.cast = desk?.cast ?? 0;
  showProgress(session);

  /** @type {Stage} */
  const stage = new Stage(session, await firstPicture(session, work), {
    overlay: (pen) => paintGrips(pen, stage, session.view.selection),
    grab: (column, row, event) => tools.grab([column, row], event),
  });
  const [tools, editor, scenePanel] = [new Tools(session, stage), new Editor(session), new ScenePanel(session, stage)];
  const skillPanel = new SkillPanel(session, stage, () => stage.playFromStart());
  /** @type {string | undefined} */
  let skill;
  const showPanels = () => {
    const { picture } = stage;
    skillPanel.show(picture);
    scenePanel.show(picture);
    editor.show(picture.lines);
    const isTyping = document.activeElement instanceof HTMLTextAreaElement;
    if (skill !== picture.casts[picture.cast ?? 0]?.skill && !isTyping) editor.scrollToSkill();
    skill = picture.casts[picture.cast ?? 0]?.skill;
  };
  const showUndo = () => {
    byId("undo", HTMLElement).ariaDisabled = String(session.past.length === 0 && editor.draft === null);
    byId("redo", HTMLElement).ariaDisabled = String(session.future.length === 0);
  };
  session.addEventListener("busy", showUndo);
  session.addEventListener("picture", () => {
    if (session.picture) stage.show(session.picture);
    showPanels();
  });
  session.addEventListener("scene", () => {
    dismiss();
    scenePanel.showSetup();
    void locker.keepWork(session);
  });
  const keepDesk = () => {
    const { camera, timeline } = stage.viewer;
    const time = timeline.isPlaying ? null : timeline.time;
    locker.keepDesk({ camera: [camera.x, camera.y, camera.scale], cast: session.view.cast, time, draft: editor.draft });
  };
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, keepDesk);

  onClick("undo", () => {
    if (editor.draft === null || session.isWorking) return session.ask({ travel: "back" });
    editor.revert();
    showUndo();
  });
  onClick("redo", () => session.ask({ travel: "forward" }));
  onClick("reset", () => session.ask({ scene: opening, onShown: () => [editor.revert(), restoreDesk(stage, editor, undefined)] }));
  onClick("save", () => offerFiles(session, editor.draft !== null));
  onClick("share", () => offerLink(session));
  showPanels();
  showUndo();
  scenePanel.showSetup();
  listenToTabs(editor);
  listenToShortcuts(session, stage, tools);
  stage.viewer.map.resize();
  restoreDesk(stage, editor, desk);
  listenToFiles(session, () => stage.survey());
  // For the browser tests, which must know where things are drawn, and when all is done.
  Object.assign(globalThis, { hitmaskViewer: stage.viewer, hitmaskSession: session, hitmaskLocker: locker });
}

start().catch((error) => notify("mistake", `The playground cannot start: ${error.message}`));
