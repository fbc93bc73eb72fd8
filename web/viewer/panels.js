// The list of casts, the chosen cast's details and bodies, and the legend.

import { HIT, LEFT, mainFindings, replay, timeText } from "./data.js";
import { byId, counted, element } from "./dom.js";
import { rowButton, rows } from "./lists.js";
import { MARK_NAMES, markIcon } from "./marks.js";
import { ABOVE_COLOUR, CUT_COLOUR, GROUND_COLOURS } from "./mesh.js";
import { summary } from "./verdicts.js";
import { NO_SIGHT_COLOUR, WALL_STYLES, styleOfWall } from "./walls.js";
/** @import { Cast, Level } from "./data.js" */

/** @param {{skill: number}} cast Or a flight. */
function swatch(cast) {
  const made = element("span", "swatch");
  made.style.background = replay.skills[cast.skill].colour;
  return made;
}

/** @type {WeakMap<Element, Cast | null>} */
const castOfRow = new WeakMap();
/** @type {Cast | null} */
let highlightedCast = null;

/**
 * @param {string} search
 * @param {Cast | null} chosen
 * @param {(cast: Cast | null) => void} onChoose
 */
export function listCasts(search, chosen, onChoose) {
  highlightedCast = chosen;
  /**
   * @param {Cast | null} cast
   * @param {(Node | string)[]} cells
   */
  const choice = (cast, ...cells) => {
    const button = rowButton(cells, () => onChoose(cast));
    button.ariaPressed = String(cast === highlightedCast);
    castOfRow.set(button, cast);
    return button;
  };
  const skillName = (/** @type {Cast} */ cast) => replay.skills[cast.skill].name;
  const matches = replay.casts.filter((cast) =>
    `${cast.label} ${skillName(cast)}`.toLowerCase().includes(search.toLowerCase()),
  );
  const castRows = rows(matches, (cast) => {
    const when = element("small", "quiet", `cast ${cast.label} · ${timeText(cast.start)}`);
    const tally = element("span", cast.hits ? "tally" : "tally quiet", counted(cast.hits, "hit"));
    return choice(cast, swatch(cast), element("span", "name", skillName(cast), when), tally);
  });
  const list = byId("casts", HTMLElement);
  list.inert = false;
  list.replaceChildren(choice(null, element("span", "name", "All casts")), ...castRows);
}

/** @param {Cast | null} cast */
export function highlightCast(cast) {
  highlightedCast = cast;
  for (const row of byId("casts", HTMLElement).querySelectorAll(".row")) {
    row.ariaPressed = String(castOfRow.get(row) === cast);
    if (castOfRow.get(row) === cast) row.scrollIntoView({ block: "nearest", inline: "center" });
  }
}

/**
 * Says where the mesh is sliced, and what is missing of it.
 * @param {Level | undefined} level
 */
function meshNotes(level) {
  if (!level || !replay.mesh) return [];
  const [floor, eye] = [level.floor, level.tops[level.tops.length - 1]].map((value) => Number(value.toFixed(2)));
  const { leftOut } = replay.mesh;
  const limit = leftOut > 0 ? ` Not drawn: ${counted(leftOut, "far triangle")}.` : "";
  return [element("p", "quiet", `The mesh is seen from elevation ${floor}, and cut at eye level, ${eye}.${limit}`)];
}

/** @param {Cast | null} cast */
export function describeCast(cast) {
  const about = byId("about", HTMLElement);
  const facts = (/** @type {string[]} */ texts, className = "facts") =>
    element("p", className, ...texts.map((text) => element("span", "", text)));
  if (cast) {
    const skill = replay.skills[cast.skill];
    const title = element("h2", "", swatch(cast), skill.name);
    about.replaceChildren(title, facts(skill.facts), facts(cast.facts, "facts quiet"));
    for (const started of new Set(cast.flights.map(({ skill }) => skill))) {
      const { name, facts: keys } = replay.skills[started];
      if (started !== cast.skill) about.append(element("h3", "", swatch({ skill: started }), name), facts(keys));
    }
    about.append(...meshNotes(cast.level));
    if (cast.flightsLeftOut > 0) {
      about.append(element("p", "quiet", `Not drawn: ${counted(cast.flightsLeftOut, "more shape")}.`));
    }
    const examined = counted(mainFindings(cast).length, "body", "bodies");
    const limit = cast.listsAllHits ? "those hit and those nearest" : "which is not all that were hit";
    if (!cast.examinedAll) about.append(element("p", "quiet", `Verdicts on ${examined}, ${limit}.`));
    return;
  }
  const { casts, bodies, bodiesLeftOut } = replay;
  const hits = casts.reduce((sum, cast) => sum + cast.hits, 0);
  const crowd = counted(bodies.length + bodiesLeftOut, "body", "bodies");
  about.replaceChildren(
    element("h2", "", "All casts"),
    facts([counted(casts.length, "cast"), crowd, counted(hits, "hit")]),
    element("p", "quiet", "Choose a cast, then point at a body to see why it was hit or missed."),
    ...meshNotes(replay.level),
  );
  if (bodiesLeftOut > 0) {
    about.append(element("p", "quiet", `The farthest ${bodiesLeftOut} bodies are not drawn.`));
  }
  if (replay.wallsLeftOut > 0) {
    about.append(element("p", "quiet", `The farthest ${replay.wallsLeftOut} walls are not drawn.`));
  }
}

/**
 * The bodies whose id holds `search`, or without one, those that a cast has a verdict on.
 * @param {string} search
 * @param {string} only "hits", "misses", or "" for both.
 * @param {Cast | null} cast
 * @param {(body: number) => void} onChoose
 */
export function listBodies(search, only, cast, onChoose) {
  const verdicts = new Map((cast ? mainFindings(cast) : []).map((finding) => [finding[0], finding]));
  const id = (/** @type {number} */ body) => replay.bodies[body].id;
  const isHit = (/** @type {number} */ body) => verdicts.get(body)?.[1] === HIT;
  const found = search || !cast
    ? [...replay.bodies.keys()]
        .filter((body) => id(body).toLowerCase().includes(search.toLowerCase()))
        .sort((a, b) => Number(id(b) === search) - Number(id(a) === search))
    : [...verdicts.keys()];
  const wanted = cast && only ? found.filter((body) => isHit(body) === (only === "hits")) : found;
  const bodyRows = rows(wanted, (body) => {
    const finding = verdicts.get(body);
    const name = element("span", "name", id(body));
    const cells = cast && finding
      ? [markIcon(finding[1]), name, element("span", "tally quiet", summary(cast, finding))]
      : [name];
    return rowButton(cells, () => onChoose(body));
  });
  const list = byId("bodies", HTMLElement);
  list.replaceChildren(...bodyRows);
  list.inert = false;
  list.scrollTop = 0;
}

export function fillLegend() {
  const hasAuras = replay.casts.some(({ stays }) => stays.length > 0);
  const entries = MARK_NAMES.flatMap((name, mark) =>
    mark !== LEFT || hasAuras ? [element("span", "", markIcon(mark), name)] : [],
  );
  const styles = new Set(replay.walls.flatMap((wall) => [styleOfWall(wall, true), styleOfWall(wall, false)]));
  const lines = WALL_STYLES.filter((_, style) => styles.has(style)).reverse();
  if (replay.mesh) {
    for (const [name, colour] of Object.entries({ floor: GROUND_COLOURS[3], below: GROUND_COLOURS[2], above: ABOVE_COLOUR })) {
      const shade = element("span", "shade");
      shade.style.background = colour;
      entries.push(element("span", "", shade, name));
    }
    lines.push({ name: "mesh at eye level", colour: CUT_COLOUR, dash: [] });
  }
  if (lines.length > 0) lines.push({ name: "no sight", colour: NO_SIGHT_COLOUR, dash: [2, 4] });
  for (const { name, colour, dash } of lines) {
    const line = element("span", "line");
    line.style.borderTop = `${dash.length > 0 ? "2px dotted" : "3px solid"} ${colour}`;
    entries.push(element("span", "", line, name));
  }
  byId("legend", HTMLElement).replaceChildren(...entries);
}
