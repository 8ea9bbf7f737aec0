
// @ts-check
"use strict";
/**
 * @typedef {[number: number, at: string, period: number, kind: string, sphere: number | null,
 *   characters: number[], title: string, text: string, undone: boolean]} Leaf
 * @typedef {[from: number, to: number, kind: string, awareness: string, sphere: number,
 *   entry: number, words: string]} Thread
 * @typedef {{name: string, standing: string, levels: Record<string, [number, string | null][]>,
 *   beliefs: [string, string][]}} CastMember
 * @typedef {{name: string, seats: string[], running: string[]}} Territory
 * @typedef {{city: string, byline: string, characters: Record<string, CastMember>,
 *   spheres: Record<string, Territory>, periods: Record<string, string>, entries: Leaf[],
 *   encounters: Thread[]}} Casebook
 */

const KINDS = ["Attacked", "Blocked", "Traced", "Watched", "Helped"];
const FILTERS = ["words", "character", "sphere", "period", "kind"];
const PAGE = 40;
const MOST_LINES = 45;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (part(id));
/** @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {Casebook} */
const book = JSON.parse(part("data").textContent ?? "");
const leaves = new Map(book.entries.map((leaf) => [leaf[0], leaf]));
/** @type {Map<number, string> | undefined} Made at the first search. */
let folded;

/** @param {string} tag @param {string} style @param {(Node | string)[]} children */
function make(tag, style, ...children) {
  const element = document.createElement(tag);
  element.className = style;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} style @param {string} label @param {() => void} act @param {Node[]} shapes */
function pressable(style, label, act, ...shapes) {
  const attributes = { class: style, role: "button", tabindex: 0, "aria-label": label };
  const group = shape("g", attributes, shape("title", {}, label), ...shapes);
  group.addEventListener("click", act);
  group.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  });
  return group;
}

/** @param {Leaf} leaf */
function article([number, at, , kind, , , title, text, undone]) {
  const lines = text.split("\n").filter(Boolean).map((line) =>
    line.startsWith("> ") ? make("blockquote", "", line.slice(2)) : make("p", "", line));
  const note = make("p", "note", `Entry ${number} · ${at} · ${kind}${undone ? " · undone" : ""}`);
  return make("article", undone ? "undone" : "", make("h3", "", title), note, ...lines);
}

/** @param {Leaf[]} found @param {string} heading */
function showRecord(found, heading) {
  part("count").textContent = heading;
  const more = make("button", "", "Show more");
  let shown = 0;
  more.onclick = () => {
    more.before(...found.slice(shown, shown + PAGE).map(article));
    shown += PAGE;
    more.hidden = shown >= found.length;
  };
  part("record").replaceChildren(more);
  more.click();
}

/** @param {Thread[]} threads */
function showLine(threads) {
  const [from, to, kind] = threads[0];
  const heading = `${book.characters[from].name} ${kind.toLowerCase()} ${book.characters[to].name}`;
  const numbers = [...new Set(threads.map((thread) => thread[5]))];
  showRecord(numbers.map((number) => leaves.get(number)).filter((leaf) => leaf !== undefined), heading);
  const sentences = [...new Set(threads.map((thread) => thread[6]))];
  part("record").prepend(...sentences.map((words) => make("blockquote", "", words)));
  part("count").scrollIntoView({ block: "nearest" });
}

/** @param {Thread[]} threads @param {(id: number) => number[]} place */
function drawLine(threads, place) {
  const [from, to, kind, awareness, , , words] = threads[0];
  const [x1, y1] = place(from);
  const [x2, y2] = place(to);
  // Each kind and direction bows differently, so that no line hides another.
  const bow = 0.06 + 0.08 * KINDS.indexOf(kind);
  const cx = (x1 + x2) * 0.35 + (y2 - y1) * bow;
  const cy = (y1 + y2) * 0.35 - (x2 - x1) * bow;
  const d = `M${x1} ${y1}Q${cx} ${cy} ${x2} ${y2}`;
  const angle = (Math.atan2(y2 - cy, x2 - cx) * 180) / Math.PI;
  const transform = `translate(${x2} ${y2}) rotate(${angle})`;
  const x = (x1 + 2 * cx + x2) / 4;
  const y = (y1 + 2 * cy + y2) / 4;
  return pressable(`thread ${kind} ${awareness}`, words, () => showLine(threads),
    shape("path", { class: "reach", d }),
    shape("path", { class: "line", d }),
    shape("polygon", { points: "-9,0 -25,-7 -25,7", transform }),
    shape("circle", { cx: x, cy: y, r: 11 }),
    shape("text", { class: "letter", x, y }, kind[0]));
}

/** @param {number} id @param {number[]} point @param {boolean} isCrowded */
function drawCharacter(id, [x, y], isCrowded) {
  const { name } = book.characters[id];
  const angle = (Math.atan2(y, x) * 180) / Math.PI + (x < 0 ? 180 : 0);
  const transform = `translate(${x * 1.07} ${y * 1.08}) rotate(${isCrowded ? angle : 0})`;
  const letters = [...name];
  const short = letters.length > 12 ? `${letters.slice(0, 11).join("")}…` : name;
  const choose = () => {
    field("character").value = `${id}`;
    field("character").focus({ preventScroll: true });
    show();
  };
  return pressable("", name, choose,
    shape("circle", { cx: x, cy: y, r: 8 }),
    shape("text", { transform, "text-anchor": x < 0 ? "end" : "start" }, short));
}

/** @param {Thread[]} threads */
function showMap(threads) {
  /** @type {Map<string, Thread[]>} */
  const grouped = new Map();
  for (const thread of threads) {
    const key = thread.slice(0, 3).join();
    grouped.get(key)?.push(thread) ?? grouped.set(key, [thread]);
  }
  const gravity = (/** @type {Thread[]} */ line) => line.length * 3 ** -KINDS.indexOf(line[0][2]);
  const lines = [...grouped.values()].sort((a, b) => gravity(b) - gravity(a)).slice(0, MOST_LINES);
  const cast = [...new Set(lines.flatMap(([[from, to]]) => [from, to]))];
  const place = (/** @type {number} */ id) => {
    const angle = (2 * Math.PI * cast.indexOf(id)) / cast.length + Math.PI;
    return [220 * Math.cos(angle), 220 * Math.sin(angle)];
  };
  const isCrowded = cast.length > 14;
  const viewBox = isCrowded ? "-360 -360 720 720" : "-360 -260 720 520";
  const map = shape("svg", { viewBox, role: "group", "aria-label": "Map" },
    ...lines.map((line) => drawLine(line, place)),
    ...cast.map((id) => drawCharacter(id, place(id), isCrowded)));
  part("map").replaceChildren(lines.length ? map : make("p", "", "No paths have crossed here."));
  const hint = grouped.size > lines.length
    ? `The ${lines.length} gravest lines of ${grouped.size}. Narrow the map to see the rest.`
    : "Press a line to read what happened, or a name to open their file.";
  part("threads").replaceChildren(make("p", "note", lines.length ? hint : ""));
}

/** @param {string} heading @param {string[]} lines */
function list(heading, lines) {
  const shown = lines.length ? lines : ["None."];
  return make("div", "", make("h3", "", heading), ...shown.map((line) => make("p", "", line)));
}

/** @param {CastMember} character */
function characterFile({ name, standing, levels, beliefs }) {
  const held = Object.entries(levels).map(([place, tenures]) => {
    const steps = tenures.map(([level, day]) => (day ? `${level} (${day})` : `${level}`));
    return `${place}: ${steps.join(" → ")}`;
  });
  const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
    make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const table = make("table", "", row("th", ["What they know, newest first", "Who it was"]),
    ...beliefs.map((belief) => row("td", belief)));
  const status = make("p", "note", standing === "Npc" ? "NPC" : standing);
  return make("section", "", make("h2", "", name), status, list("Holdings over time", held),
    beliefs.length ? table : list("Leads and contacts", []));
}

/** @param {Territory} sphere */
function sphereFile({ name, seats, running }) {
  return make("section", "", make("h2", "", name), list("Seats", seats), list("Running", running));
}

function show() {
  const [typed, character, sphere, period, kind] = FILTERS.map((id) => field(id).value);
  const words = fold(typed).split(/\s+/).filter(Boolean);
  if (words.length) {
    folded ??= new Map(book.entries.map((leaf) => [leaf[0], fold(`${leaf[6]} ${leaf[7]}`)]));
  }
  const matches = (/** @type {Leaf | undefined} */ leaf) =>
    leaf !== undefined && (!period || leaf[2] === +period) && (!kind || leaf[3] === kind) &&
    words.every((word) => folded?.get(leaf[0])?.includes(word));
  const found = book.entries.filter((leaf) => matches(leaf) &&
    (!sphere || leaf[4] === +sphere) && (!character || leaf[5].includes(+character)));
  showMap(book.encounters.filter(([from, to, , , within, entry]) => matches(leaves.get(entry)) &&
    (!sphere || within === +sphere) && (!character || from === +character || to === +character)));
  showRecord(found, `${found.length} ${found.length === 1 ? "entry" : "entries"}`);
  part("files").replaceChildren(
    character ? characterFile(book.characters[character]) : "",
    sphere ? sphereFile(book.spheres[sphere]) : "");
}

/** @param {string} id @param {string[][]} options Each a value and its label. */
function offer(id, options) {
  part(id).append(...options.map(([value, label]) => new Option(label, value)));
}

/** @param {Record<string, {name: string}>} named */
const byName = (named) => Object.entries(named).map(([id, { name }]) => [id, name])
  .sort((a, b) => a[1].localeCompare(b[1]));

document.title = part("city").textContent = `The casebook of ${book.city}`;
part("byline").textContent = book.byline;
offer("character", byName(book.characters));
offer("sphere", byName(book.spheres));
offer("period", Object.entries(book.periods).reverse());
offer("kind", [...new Set(book.entries.map((leaf) => leaf[3]))].sort().map((kind) => [kind, kind]));
for (const id of FILTERS) part(id).addEventListener("input", show);
part("clear").onclick = () => {
  for (const id of FILTERS) field(id).value = "";
  show();
};
show();
