// Puts the engine's verdicts on one body into a card.

import { HIT, LEFT, UNEXAMINED, blockerOf, lastStateBy, replay, stateAsJudged, stateAt, staysOf, timeText } from "./data.js";
import { counted, element } from "./dom.js";
import { markIcon } from "./marks.js";
/** @import { Cast, Finding, State } from "./data.js" */

const MAX_CASTS_ON_A_CARD = 6;
const MAX_STAYS_ON_A_CARD = 8;

/**
 * A body's most telling finding in a few words, with its first exit.
 * @param {Cast} cast
 * @param {Finding} finding
 */
export function summary(cast, [body, , words]) {
  const [stay, ...more] = staysOf(cast, body);
  const exit = stay ? `, exit at ${timeText(stay[2])}` : "";
  return replay.words[words] + exit + (more.length > 0 ? ", and back" : "");
}

/**
 * @param {number} body
 * @param {Cast | null} cast
 * @param {number} time
 */
export function bodyCard(body, cast, time) {
  const { id } = replay.bodies[body];
  const findings = cast?.findings.filter((finding) => finding[0] === body) ?? [];
  const judged = findings.length > 0 ? stateAsJudged(findings[0]) : null;
  const state = judged ?? stateAt(replay.bodies[body], time) ?? lastStateBy(replay.bodies[body], time);
  const verdicts = cast ? verdictsOfOne(id, cast, findings) : verdictsOfAll(body);
  const [wall] = findings.find((finding) => finding[4]?.hidden)?.[4]?.hidden ?? [];
  const now = findings[0]?.[4]?.now;
  const notes = [stateText(state), now && `now at ${placeText(now[0], now[1])}`, wall !== undefined && (blockerOf(wall) ?? replay.walls[wall]).facts];
  return [element("h3", "", id), ...verdicts, ...notes.flatMap((note) => (note ? [element("p", "quiet", note)] : []))];
}

/** @param {number[]} coordinates */
function placeText(...coordinates) {
  return coordinates.map((value) => Number(value.toFixed(3))).join(", ");
}

/** @param {State} state */
function stateText([x, y, radius, elevation, traits, , , build]) {
  const facts = [`at ${placeText(x, y)}`, `radius ${radius}`];
  if (build?.parts.length) facts.push(counted(build.parts.length, "part"));
  if (elevation !== 0) facts.push(`elevation ${elevation}`);
  return [...facts, replay.traits[traits] || "no layer"].join(" · ");
}

/**
 * @param {string} id
 * @param {Cast} cast
 * @param {Finding[]} findings
 */
function verdictsOfOne(id, cast, findings) {
  if (findings.length > 0) {
    const lines = findings.map((finding, index) => verdictLine(finding, index ? "" : "verdict"));
    const stays = staysOf(cast, findings[0][0]);
    const spans = stays.slice(0, MAX_STAYS_ON_A_CARD).map(([, hit, exit]) => `${timeText(hit)} to ${timeText(exit)}`);
    if (stays.length > spans.length) spans.push(`and ${stays.length - spans.length} more`);
    return stays.length > 1 ? [...lines, element("p", "quiet", `Inside from ${spans.join(", ")}`)] : lines;
  }
  const [words, why] = cast.examinedAll
    ? ["not hit", "The cast ended before it tested this body."]
    : [
        cast.listsAllHits ? "not hit, and not examined" : "not examined",
        `Only the bodies nearest to this cast were. hitmask run --explain ${id} tells why.`,
      ];
  return [element("p", "verdict", markIcon(UNEXAMINED), element("b", "", words)), element("p", "", why)];
}

/** @param {number} body */
function verdictsOfAll(body) {
  const found = replay.casts.flatMap((cast) => {
    const finding = cast.findings.find(([other]) => other === body);
    return finding ? [{ cast, finding }] : [];
  });
  const distanceToCast = (/** @type {{cast: Cast, finding: Finding}} */ { cast, finding }) => {
    const [left, bottom, right, top] = cast.bounds;
    const [x, y] = stateAsJudged(finding);
    return finding[1] === HIT ? -1 : Math.max(left - x, x - right, bottom - y, y - top, 0);
  };
  found.sort((a, b) => distanceToCast(a) - distanceToCast(b));
  const lines = found.slice(0, MAX_CASTS_ON_A_CARD).map(({ cast, finding }) => {
    const by = element("span", "by quiet", `${replay.skills[finding[4]?.skill ?? cast.skill].name} (${cast.label})`);
    return element("p", "", markIcon(finding[1]), element("b", "", summary(cast, finding)), by);
  });
  const rest = replay.casts.length - lines.length;
  const hint = `For the other ${counted(rest, "cast")}, choose one in the list.`;
  return rest > 0 ? [...lines, element("p", "quiet", hint)] : lines;
}

/**
 * @param {Finding} finding
 * @param {string} className
 */
function verdictLine([, mark, words, time, { repeats, skill, absent } = {}], className) {
  const [count, first, last] = repeats ?? [1, time, time];
  let when = `at ${timeText(time)}`;
  if (count > 1) {
    const span = `${timeText(first)} to ${timeText(last)}`;
    const isMeasured = / by \d/.test(replay.words[words]);
    if (mark === HIT || mark === LEFT) when = `${counted(count, "time")}, ${span}`;
    else when = isMeasured ? `at its closest, ${timeText(time)}` : span;
  }
  const verdict = element("b", "", replay.words[words]);
  const by = skill === undefined ? [] : [element("span", "by quiet", replay.skills[skill].name)];
  return element("p", className, markIcon(mark), verdict, ...(absent ? [] : [element("span", "quiet", when)]), ...by);
}
