// The list of casts, the chosen cast's details, and the legend.

import { HIT, headlines, recording, timeText } from "./data.js";
import { byId, counted, element } from "./dom.js";
import { MARK_NAMES, markIcon } from "./marks.js";
/** @import { Cast } from "./data.js" */

/** A longer list is slow to build, and is better searched than scrolled. */
const MOST_ROWS = 400;

/**
 * @param {(Node | string)[]} cells
 * @param {() => void} onClick
 */
function rowButton(cells, onClick) {
  const button = element("button", "row", ...cells);
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} toRow
 */
function rows(items, toRow) {
  const shown = items.slice(0, MOST_ROWS).map(toRow);
  const more = `and ${(items.length - shown.length).toLocaleString("en")} more: search for them`;
  return items.length > shown.length ? [...shown, element("p", "quiet", more)] : shown;
}

/** @param {Cast} cast */
function swatch(cast) {
  const made = element("span", "swatch");
  made.style.background = recording.skills[cast.skill].colour;
  return made;
}

/**
 * @param {string} search
 * @param {Cast | null} chosen
 * @param {(cast: Cast | null) => void} onChoose
 */
export function listCasts(search, chosen, onChoose) {
  /**
   * @param {Cast | null} cast
   * @param {(Node | string)[]} cells
   */
  const choice = (cast, ...cells) => {
    const button = rowButton(cells, () => {
      for (const other of list.querySelectorAll("button")) other.ariaPressed = String(other === button);
      onChoose(cast);
    });
    button.ariaPressed = String(cast === chosen);
    return button;
  };
  const list = byId("casts", HTMLElement);
  const skillName = (/** @type {Cast} */ cast) => recording.skills[cast.skill].name;
  const matches = recording.casts.filter((cast) =>
    `${cast.label} ${skillName(cast)}`.toLowerCase().includes(search.toLowerCase()),
  );
  const castRows = rows(matches, (cast) => {
    const when = element("small", "quiet", `cast ${cast.label} · ${timeText(cast.start)}`);
    const tally = element("span", cast.hits ? "tally" : "tally quiet", counted(cast.hits, "hit"));
    return choice(cast, swatch(cast), element("span", "name", skillName(cast), when), tally);
  });
  list.replaceChildren(choice(null, element("span", "name", "All casts")), ...castRows);
}

/** @param {Cast | null} cast */
export function describeCast(cast) {
  const about = byId("about", HTMLElement);
  const facts = (/** @type {string[]} */ texts, className = "facts") =>
    element("p", className, ...texts.map((text) => element("span", "", text)));
  if (cast) {
    const skill = recording.skills[cast.skill];
    const title = element("h2", "", swatch(cast), skill.name);
    about.replaceChildren(title, facts(skill.facts), facts(cast.facts, "facts quiet"));
    const examined = counted(headlines(cast).length, "body", "bodies");
    const limit = cast.listsAllHits ? "those hit and those nearest" : "which is not all that were hit";
    if (!cast.examinedAll) about.append(element("p", "quiet", `Verdicts on ${examined}, ${limit}.`));
    return;
  }
  const { casts, bodies, bodiesLeftOut } = recording;
  const hits = casts.reduce((sum, cast) => sum + cast.hits, 0);
  const crowd = counted(bodies.length + bodiesLeftOut, "body", "bodies");
  about.replaceChildren(
    element("h2", "", "All casts"),
    facts([counted(casts.length, "cast"), crowd, counted(hits, "hit")]),
    element("p", "quiet", "Choose a cast, then point at a body to see why it was hit or missed."),
  );
  if (bodiesLeftOut > 0) {
    about.append(element("p", "quiet", `The farthest ${bodiesLeftOut} bodies are not drawn.`));
  }
}

/**
 * The bodies whose id holds `search`, or without one, those that a cast has a verdict on.
 * @param {string} search
 * @param {Cast | null} cast
 * @param {(body: number) => void} onChoose
 */
export function listBodies(search, cast, onChoose) {
  const verdicts = new Map((cast ? headlines(cast) : []).map((finding) => [finding[0], finding]));
  const id = (/** @type {number} */ body) => recording.bodies[body].id;
  const isHit = (/** @type {number} */ body) => Number(verdicts.get(body)?.[1] === HIT);
  const found = search || !cast
    ? [...recording.bodies.keys()]
        .filter((body) => id(body).toLowerCase().includes(search.toLowerCase()))
        .sort((a, b) => Number(id(b) === search) - Number(id(a) === search))
    : [...verdicts.keys()];
  // In a long list, the hits would push out the near misses, which are what people look for.
  if (cast && !search && found.length > MOST_ROWS) found.sort((a, b) => isHit(a) - isHit(b));
  const bodyRows = rows(found, (body) => {
    const finding = verdicts.get(body);
    const name = element("span", "name", id(body));
    const cells = finding
      ? [markIcon(finding[1]), name, element("span", "tally quiet", recording.words[finding[2]])]
      : [name];
    return rowButton(cells, () => onChoose(body));
  });
  byId("bodies", HTMLElement).replaceChildren(...bodyRows);
}

export function fillLegend() {
  const entries = MARK_NAMES.map((name, mark) => element("span", "", markIcon(mark), name));
  byId("legend", HTMLElement).replaceChildren(...entries);
}
