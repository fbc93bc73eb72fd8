// The projects that the browser keeps.
//
// A tab never writes to a record that it has only read. It saves under an id of its own, and the
// record that it began from is deleted later, if no other tab has changed it. So tabs need no locks,
// a save can start as the page closes, and two tabs that edit one project end up with two.

import { completion, openDatabase, outcome } from "./database.js";
import { firstFormatProjects } from "./migration.js";
import { Project } from "./project.js";
/** @import { Step } from "./project.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{path: string, hash: string | null}} Page A page's address, and the hash of its own scene if that is known. */
/** @typedef {{id: string, revision: number}} Version */
/**
 * A record of the store `entries`. The store `contents` has the state at `[id, STATE]`, and each step
 * at `[id, index]`.
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} revision
 * @property {Version | undefined} replaces
 * @property {string} name
 * @property {Page} page Where it was last changed.
 * @property {number} changedAt
 * @property {boolean} isUndone
 * @property {number} steps
 * @property {number} position
 */
/** @typedef {Version & {replaces?: Version, savedSteps: Step[], changedAt: number}} Ownership */

/** A drag changes the scene at every frame, and is stored only this often. */
const MS_BETWEEN_DRAG_SAVES = 250;
const STATE = -1;
const STORES = ["entries", "contents", "migrated"];

/** @type {(id: string, first?: number) => IDBKeyRange} */
const contentsOf = (id, first = STATE) => IDBKeyRange.bound([id, first], [id, Infinity]);

/** Its event `status` tells that a save has ended, for better or worse. */
export class Library extends EventTarget {
  /** Whether the browser has refused to store the latest changes. */
  isRefused = false;
  #page;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** This tab's record of each project that it has changed. @type {WeakMap<Project, Ownership>} */
  #owned = new WeakMap();
  /** The record that each project was read from. @type {WeakMap<Project, Version>} */
  #origins = new WeakMap();
  /** The projects with changes that are not stored yet, each with the count of those. @type {Map<Project, number>} */
  #unsaved = new Map();
  #isSaving = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #delay;

  /** @param {Page} page */
  constructor(page) {
    super();
    this.#page = page;
  }

  /** Whether no save is under way or delayed. */
  get isIdle() {
    return !this.#isSaving && this.#delay === undefined;
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** @param {Scene} opening The page's own scene. */
  async connect(opening) {
    try {
      this.#database = await openDatabase("hitmask scenes", STORES);
      // What cannot be read now stays where it is, and is tried again at the next visit.
      await this.#migrate(opening).catch(() => {});
      await this.#dropReplaced();
    } catch {
      this.isRefused = true;
    }
  }

  /** @param {Project} project */
  idOf(project) {
    return (this.#owned.get(project) ?? this.#origins.get(project))?.id;
  }

  /** The latest first, with those that the browser has refused. */
  async list() {
    /** @type {Entry[]} */
    const stored = await this.#storedEntries().catch(() => []);
    const unsaved = [...this.#unsaved.keys()].map((project) => this.#entryOf(project));
    const hidden = new Set(unsaved.flatMap(({ id, replaces }) => [id, ...stored.filter((it) => isVersion(it, replaces)).map((it) => it.id)]));
    return [...unsaved, ...stored.filter(({ id }) => !hidden.has(id))].sort((a, b) => b.changedAt - a.changedAt);
  }

  /**
   * The project to open at the start: the one that this tab had, or else the last one changed in this page.
   * @param {string | undefined} id
   */
  async resume(id) {
    const entries = await this.list();
    const isOfPage = (/** @type {Entry} */ { page, isUndone }) => !isUndone && page.path === this.#page.path && (page.hash ?? this.#page.hash) === this.#page.hash;
    const entry = entries.find((it) => it.id === id) ?? entries.find(isOfPage);
    const project = entry && (await this.load(entry.id));
    // From now on it belongs to this page's own scene, and does not hide a later one.
    if (project && entry.page.hash === null) this.save(project);
    return project;
  }

  /**
   * Undefined if the project is gone.
   * @param {string} id
   */
  async load(id) {
    const unsaved = [...this.#unsaved.keys()].find((project) => this.idOf(project) === id);
    if (unsaved) return unsaved;
    const transaction = this.#transaction("readonly");
    /** @type {[Entry | undefined, any[]]} */
    const [entry, [state, ...steps]] = await Promise.all([
      outcome(transaction.objectStore("entries").get(id)),
      outcome(transaction.objectStore("contents").getAll(contentsOf(id))),
    ]);
    if (!entry) return undefined;
    const project = steps.length === entry.steps ? new Project(entry.name, state, steps, entry.position) : new Project(entry.name, state);
    this.#origins.set(project, { id, revision: entry.revision });
    return project;
  }

  /** @param {string} id */
  async remove(id) {
    for (const project of this.#unsaved.keys()) if (this.idOf(project) === id) this.#unsaved.delete(project);
    if (!this.#database) return;
    const transaction = this.#transaction("readwrite");
    deleteRecord(transaction, id);
    await completion(transaction);
  }

  /** @param {Project} project */
  save(project, isDragging = false) {
    this.#own(project).changedAt = Date.now();
    this.#unsaved.set(project, (this.#unsaved.get(project) ?? 0) + 1);
    const start = () => {
      clearTimeout(this.#delay);
      this.#delay = undefined;
      if (!this.#isSaving) void this.#saveAll();
    };
    if (isDragging) this.#delay ??= setTimeout(start, MS_BETWEEN_DRAG_SAVES);
    else start();
  }

  /** Starts every save at once, since the page is about to close. */
  flush() {
    for (const project of this.#unsaved.keys()) this.#write(project).catch(() => {});
  }

  async #saveAll() {
    this.#isSaving = true;
    // One project that is too large to store must not hold up the others.
    const refused = new Map();
    const due = () => [...this.#unsaved].find(([project, changes]) => refused.get(project) !== changes);
    for (let next = due(); next; next = due()) {
      const [project, changes] = next;
      try {
        const { isNew, isWhole } = await this.#write(project);
        const isRenamed = isNew && (await this.#dropReplaced().then(() => this.#nameApart(project)));
        if (isWhole && !isRenamed && this.#unsaved.get(project) === changes) this.#unsaved.delete(project);
        refused.delete(project);
      } catch {
        this.#own(project).savedSteps = [];
        refused.set(project, changes);
      }
      this.isRefused = refused.size > 0;
      this.dispatchEvent(new Event("status"));
    }
    this.#isSaving = false;
  }

  /**
   * Writes the state and the steps that are new. If another tab has deleted the record meanwhile,
   * the older steps are missing, and the outcome says that the record is not whole.
   * @param {Project} project
   * @param {{key: string, page: Page}} [migrated] Where the project was found in the first format.
   */
  async #write(project, migrated) {
    const [own, { state, steps }] = [this.#own(project), project];
    const { id, savedSteps } = own;
    const transaction = this.#transaction("readwrite");
    const [entries, contents] = [transaction.objectStore("entries"), transaction.objectStore("contents")];
    const known = entries.count(id);
    own.revision++;
    try {
      entries.put({ ...this.#entryOf(project), page: migrated?.page ?? this.#page }, id);
      contents.put(state, [id, STATE]);
      steps.forEach((step, index) => step === savedSteps[index] || contents.put(step, [id, index]));
      contents.delete(contentsOf(id, steps.length));
      if (migrated) transaction.objectStore("migrated").add(true, migrated.key);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    transaction.commit();
    own.savedSteps = steps;
    await completion(transaction);
    const isNew = known.result === 0;
    if (isNew && savedSteps.length > 0) own.savedSteps = [];
    return { isNew, isWhole: !isNew || savedSteps.length === 0 };
  }

  async #dropReplaced() {
    const transaction = this.#transaction("readwrite");
    /** @type {Entry[]} */
    const entries = await outcome(transaction.objectStore("entries").getAll());
    for (const entry of entries) {
      if (entries.some(({ replaces }) => isVersion(entry, replaces))) deleteRecord(transaction, entry.id);
    }
    await completion(transaction);
  }

  /**
   * Numbers a project whose name another has. Returns whether it did.
   * @param {Project} project
   */
  async #nameApart(project) {
    const others = (await this.#storedEntries()).filter(({ id, isUndone }) => id !== this.idOf(project) && !isUndone);
    const taken = new Set(others.map(({ name }) => name));
    if (project.isUndone || !taken.has(project.name)) return false;
    const stem = project.name.replace(/ \(\d+\)$/, "");
    for (let number = 2; taken.has(project.name); number++) project.name = `${stem} (${number})`;
    return true;
  }

  /** @param {Scene} opening */
  async #migrate(opening) {
    const done = await outcome(this.#transaction("readonly").objectStore("migrated").getAllKeys());
    for (const { key, path, project } of await firstFormatProjects(new Set(done), opening)) {
      await this.#write(project, { key, page: { path, hash: null } });
    }
  }

  /** @param {Project} project */
  #own(project) {
    const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
    const own = this.#owned.get(project) ?? { id: newId(), revision: 0, replaces: this.#origins.get(project), savedSteps: [], changedAt: Date.now() };
    this.#owned.set(project, own);
    return own;
  }

  /**
   * @param {Project} project
   * @returns {Entry}
   */
  #entryOf(project) {
    const [{ id, revision, replaces, changedAt }, { name, isUndone, steps, position }] = [this.#own(project), project];
    return { id, revision, replaces, name, page: this.#page, changedAt, isUndone, steps: steps.length, position };
  }

  /** @returns {Promise<Entry[]>} */
  async #storedEntries() {
    return outcome(this.#transaction("readonly").objectStore("entries").getAll());
  }

  /** @param {IDBTransactionMode} mode */
  #transaction(mode) {
    if (!this.#database) throw new Error("The browser has no database for the scenes.");
    return this.#database.transaction(STORES, mode);
  }
}

/**
 * @param {Entry} entry
 * @param {Version | undefined} version
 */
function isVersion({ id, revision }, version) {
  return id === version?.id && revision === version.revision;
}

/**
 * @param {IDBTransaction} transaction
 * @param {string} id
 */
function deleteRecord(transaction, id) {
  transaction.objectStore("entries").delete(id);
  transaction.objectStore("contents").delete(contentsOf(id));
}
