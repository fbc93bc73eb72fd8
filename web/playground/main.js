// The playground: joins the session to the viewer, the panels and the browser's storage.

import { byId } from "../viewer/dom.js";
import { offerFiles, offerLink } from "./downloads.js";
import { Editor } from "./editor.js";
import { unpackEngine } from "./engine.js";
import { paintGrips } from "./grips.js";
import { Library } from "./library.js";
import { button, dismiss, notify } from "./notices.js";
import { Project } from "./project.js";
import { listScenes } from "./scene-list.js";
import { ScenePanel } from "./scene-panel.js";
import { Session } from "./session.js";
import { listenToShortcuts } from "./shortcuts.js";
import { SkillPanel } from "./skill-panel.js";
import { Stage } from "./stage.js";
import { recall, remember } from "./tab-memory.js";
import { Tools } from "./tools.js";
import { listenToUploads } from "./uploads.js";
/** @import { Opening, Picture, Refusal } from "./scene.js" */
/** @import { TabMemory } from "./tab-memory.js" */

/** After this long, a change that is still under way can be stopped. */
const MS_OF_PATIENCE = 1500;

/** @type {(id: string, onClick: () => unknown) => void} */
const onClick = (id, listener) => byId(id, HTMLElement).addEventListener("click", listener);

/**
 * The first picture: of the project that was kept, or else of the session's own.
 * @param {Session} session
 * @param {Project | undefined} kept
 * @returns {Promise<Picture>}
 */
function firstPicture(session, kept) {
  return new Promise((resolve, reject) => {
    const onRefused = (/** @type {Refusal} */ { mistake }) => {
      if (!kept) return reject(new Error(mistake));
      const explain = () => notify("mistake", `${kept.name} is not shown, but is still under Scenes. ${mistake}`);
      resolve(firstPicture(session, undefined).finally(explain));
    };
    session.ask({ open: kept ?? session.project, onShown: ({ picture }) => resolve(picture), onRefused });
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
 * @param {Session} session
 * @param {Editor} editor
 */
function listenToTabs(session, editor) {
  const tabs = byId("tabs", HTMLElement).querySelectorAll("button");
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      document.body.dataset.tab = tab.value;
      for (const other of tabs) other.ariaPressed = String(other === tab);
      if (session.draft === null) editor.scrollToSkill();
    });
  }
  tabs[0].click();
}

/**
 * @param {Stage} stage
 * @param {TabMemory | null} memory
 */
function restoreView(stage, memory) {
  const { camera, timeline } = stage.viewer;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  stage.survey();
  if (memory) [camera.x, camera.y, camera.scale] = memory.camera;
  if (typeof memory?.time === "number") timeline.stopAt(timeline.within(memory.time));
  else if (!isStill) stage.playFromStart();
}

/**
 * @param {Session} session
 * @param {Library} library
 */
function showStorage(session, library) {
  const show = () => {
    byId("unsaved", HTMLElement).hidden = !library.isRefused;
    byId("scene-name", HTMLElement).textContent = session.project.name;
  };
  library.addEventListener("status", show);
  session.addEventListener("opened", show);
  addEventListener("beforeunload", (event) => {
    library.flush();
    if (library.isRefused && library.hasUnsaved) event.preventDefault();
  });
  show();
}

async function start() {
  byId("outcome", HTMLElement).append(...document.querySelectorAll("body > nav, body > aside"));
  // Tab then reaches the map before the long list of bodies.
  byId("right", HTMLElement).before(...document.querySelectorAll("body > main, body > footer"));
  document.querySelector("main")?.append(...byId("over-the-map", HTMLTemplateElement).content.children);
  byId("speed", HTMLSelectElement).value = "1";
  const written = byId("opening", HTMLScriptElement);
  /** @type {Opening} */
  const opening = JSON.parse(written.text);
  const ownFiles = Object.values(opening.scene.files).filter(({ isDemo }) => !isDemo);
  const name = ownFiles.map((file) => file.name).join(", ") || "Demo";
  const page = { path: location.pathname, hash: written.dataset.hash ?? "" };
  const [library, memory] = [new Library(page), recall(page)];
  const resumed = library.connect(opening.scene).then(() => library.resume(memory?.id)).catch(() => undefined);
  const [module, kept] = await Promise.all([unpackEngine(), resumed]);
  const session = new Session(module, new Project(name, { scene: opening.scene, draft: null }), (...change) => library.save(...change));
  session.view.cast = memory?.cast ?? 0;
  showProgress(session);
  showStorage(session, library);

  /** @type {Stage} */
  const stage = new Stage(session, await firstPicture(session, kept), {
    overlay: (pen) => paintGrips(pen, stage, session.view.selection),
    grab: (column, row, event) => tools.grab([column, row], event),
  });
  const [tools, editor, scenePanel] = [new Tools(session, stage), new Editor(session), new ScenePanel(session, stage, opening.flags)];
  const skillPanel = new SkillPanel(session, stage, () => stage.playFromStart());
  /** @type {string | undefined} */
  let skill;
  const showPanels = () => {
    const { picture } = stage;
    skillPanel.show(picture);
    scenePanel.show(picture);
    editor.show(picture);
    const isTyping = document.activeElement instanceof HTMLTextAreaElement;
    if (skill !== picture.casts[picture.cast ?? 0]?.skill && !isTyping) editor.scrollToSkill();
    skill = picture.casts[picture.cast ?? 0]?.skill;
  };
  const showUndo = () => {
    byId("undo", HTMLElement).ariaDisabled = String(!session.project.canUndo);
    byId("redo", HTMLElement).ariaDisabled = String(!session.project.canRedo);
  };
  session.addEventListener("busy", showUndo);
  session.addEventListener("picture", () => {
    if (session.picture) stage.show(session.picture);
    showPanels();
  });
  session.addEventListener("scene", () => {
    dismiss();
    scenePanel.showSettings();
  });
  session.addEventListener("opened", () => {
    stage.survey();
    editor.scrollToSkill();
  });
  const onLeaving = () => {
    const { camera, timeline } = stage.viewer;
    const time = timeline.isPlaying ? null : timeline.time;
    library.flush();
    remember(page, { id: library.idOf(session.project), camera: [camera.x, camera.y, camera.scale], cast: session.view.cast, time });
  };
  for (const type of ["pagehide", "visibilitychange"]) addEventListener(type, onLeaving);

  onClick("scenes", () => listScenes(session, library));
  onClick("undo", () => session.ask({ travel: -1 }));
  onClick("redo", () => session.ask({ travel: 1 }));
  onClick("reset", () => {
    const onShown = () => {
      restoreView(stage, null);
      notify("news", "This is a new scene. The one before it is under Scenes.");
    };
    session.ask({ create: { name, scene: opening.scene }, onShown });
  });
  onClick("save", () => offerFiles(session));
  onClick("share", () => offerLink(session));
  showPanels();
  showUndo();
  scenePanel.showSettings();
  editor.check();
  listenToTabs(session, editor);
  listenToShortcuts(session, stage, tools);
  stage.viewer.map.resize();
  restoreView(stage, memory?.id === library.idOf(session.project) ? memory : null);
  listenToUploads(session, opening);
  // For the browser tests, which must know where things are drawn, and when all is done.
  Object.assign(globalThis, { hitmaskViewer: stage.viewer, hitmaskSession: session, hitmaskLibrary: library });
}

start().catch((error) => notify("mistake", `The playground cannot start: ${error.message}`));
