// @ts-check
// Adds search, filters and the map to a page that is whole without them. The view is in the
// address, as `#c12&s3&p4&k=Attack&q=fire`, so that reloading and Back keep it.
"use strict";

/** @typedef {[from: number, to: number, kind: number, sphere: number, period: number, times: number, worked: number, awareness: number]} Line */
/** @typedef {{from: string, to: string, kind: number, times: number, worked: number, awareness: number}} Edge */
/** @typedef {{characters: string[], sphere: string, period: string, card: string, kind: string, words: string}} View */

/** In the order of `StrokeKind`, each with the kinds of card that it stands for. */
const KINDS = [
  { word: "attacked", cards: ["Attack"] },
  { word: "blocked", cards: ["Block"] },
  { word: "traced", cards: ["Trace"] },
  { word: "watched", cards: ["Watch", "Follow", "CheckHold"] },
  { word: "helped", cards: ["Combine", "Guard"] },
];
/** In the order of `Awareness`. */
const AWARENESS = [
  { style: "unaware", words: "has not noticed" },
  { style: "noticed", words: "does not know who" },
  { style: "knows", words: "knows who" },
];
const CARDS_AT_ONCE = 60;
const LINES_AT_ONCE = 10;
const PLAIN_LETTERS = new Map(Object.entries({ æ: "ae", œ: "oe", ß: "ss", þ: "th", ð: "d", đ: "d", ı: "i", ł: "l", ø: "o", ς: "σ", "’": "'", "‘": "'" }));

/** @param {string} selector @param {ParentNode} within */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const nameOf = (/** @type {string} */ id) => byId(id)?.querySelector("h2")?.textContent ?? "Someone since removed";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Without case or accents, in any alphabet. @param {string} text */
function bare(text) {
  const lower = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/\s+/g, " ");
  return lower.replace(/[^\0-~]/gu, (letter) => PLAIN_LETTERS.get(letter) ?? letter);
}

/** @returns {View} */
function currentView() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const ids = (/** @type {RegExp} */ pattern) => [...parts.keys()].filter((key) => pattern.test(key));
  return {
    characters: ids(/^c\d+$/).slice(0, 2),
    sphere: ids(/^s\d+$/)[0] ?? "",
    period: ids(/^p\d+$/)[0] ?? "",
    card: ids(/^[eo][\d-]+$/)[0] ?? "",
    kind: parts.get("k") ?? "",
    words: parts.get("q") ?? "",
  };
}

/** @param {Partial<View>} view */
function address({ characters = [], sphere, period, kind, words }) {
  const parts = [...characters, sphere, period, kind && `k=${kind}`, words && `q=${encodeURIComponent(words)}`];
  return `#${parts.filter(Boolean).join("&")}`;
}

/** @type {Line[]} */
const lines = JSON.parse(byId("lines").textContent ?? "[]");
const periods = all("#record > div");
const files = all("#files > section");
const cards = all("#record article").map((element) => {
  // An entry that is no move says whom it concerns, since its warnings may name half the city.
  const links = element.dataset.c === undefined ? "a[href^='#']" : "h3 a, a[href^='#s']";
  const linked = all(links, element).map((link) => link.getAttribute("href")?.slice(1) ?? "");
  const concerned = element.dataset.c?.split(" ").map((id) => `c${id}`) ?? [];
  return { element, ids: new Set([...linked, ...concerned, element.parentElement?.id ?? ""]), text: "" };
});

/** A card's words, with every name that its characters have had. @param {(typeof cards)[number]} card */
function textOf(card) {
  const named = () => [...card.ids].filter((id) => id.startsWith("c") && byId(id));
  const names = (/** @type {string} */ id) => all("h2, .was", byId(id)).map((name) => name.textContent);
  card.text ||= bare([...[...card.element.children].map((part) => part.textContent), ...named().flatMap(names)].join(" "));
  return card.text;
}

/** @param {View} view */
function cardsOf(view) {
  // One entry may have filed or answered many moves.
  const withEntry = new Set(view.card ? all(`[id="${view.card}"]`).map((anchor) => anchor.closest("article")) : []);
  if (view.card) return cards.filter((card) => withEntry.has(card.element));
  const ids = [...view.characters, view.sphere, view.period].filter(Boolean);
  const terms = [...bare(view.words).matchAll(/["“„]([^"“”]+)["“”]?|[^\s"“”„]+/g)].map((term) => term[1] ?? term[0]);
  return cards.filter(
    (card) =>
      ids.every((id) => card.ids.has(id)) &&
      // A feud is its moves and their corrections, and not the rumours that both sides heard.
      (view.characters.length < 2 || card.element.matches(":not([data-c]), .Override")) &&
      (!view.kind || card.element.classList.contains(view.kind)) &&
      terms.every((term) => textOf(card).includes(term)),
  );
}

const count = make("p", { id: "count", ariaLive: "polite" });
const moreCards = make("button", {}, "Show more");

/** @param {View} view @param {number} most */
function showRecord(view, most) {
  const found = cardsOf(view);
  const shown = new Set(found.slice(0, most));
  for (const card of cards) card.element.hidden = !shown.has(card);
  for (const period of periods) period.hidden = ![...shown].some((card) => card.ids.has(period.id));
  count.textContent = found.length === 1 ? "1 card" : `${found.length || "No"} cards`;
  moreCards.hidden = found.length <= most;
  moreCards.onclick = () => showRecord(view, most * 3);
}

/** The lines of a view, one for each pair and kind, the gravest first. @param {View} view */
function edgesOf(view) {
  /** @type {Map<string, Edge>} */
  const edges = new Map();
  for (const [actor, target, kind, sphere, period, times, worked, awareness] of lines) {
    const [from, to] = [`c${actor}`, `c${target}`];
    const isWanted =
      view.characters.every((id) => id === from || id === to) &&
      [`s${sphere}`, ""].includes(view.sphere) &&
      [`p${period}`, ""].includes(view.period) &&
      (!view.kind || KINDS[kind].cards.includes(view.kind));
    if (!isWanted) continue;
    const key = `${from} ${to} ${kind}`;
    const edge = edges.get(key) ?? { from, to, kind, times: 0, worked: 0, awareness: 0 };
    edge.times += times;
    edge.worked += worked;
    edge.awareness = Math.max(edge.awareness, awareness);
    edges.set(key, edge);
  }
  return [...edges.values()].sort((one, other) => one.kind - other.kind || other.worked - one.worked || other.times - one.times);
}

/** @param {string} id @param {string} area */
function nodeFor(id, area) {
  const node = make("a", { href: `#${id}` }, nameOf(id));
  node.append(...all(`#${id} > em`).map((mark) => mark.cloneNode(true)));
  node.style.gridArea = area;
  return node;
}

/** @param {Edge} edge @param {View} view */
function badgeFor(edge, view) {
  const { word } = KINDS[edge.kind];
  const isContested = word === "attacked" || (["blocked", "traced"].includes(word) && edge.worked < edge.times);
  const won = isContested ? `${edge.worked} won` : "";
  const href = address({ ...view, characters: [edge.from, edge.to], kind: word === "attacked" ? "Attack" : "", words: "" });
  const ariaLabel = `${nameOf(edge.from)} ${word} ${nameOf(edge.to)}, who ${AWARENESS[edge.awareness].words}`;
  const words = edge.times > 1 ? `${word} ×${edge.times}` : word;
  return make("a", { href, ariaLabel, className: `badge ${word}` }, words, make("small", {}, won));
}

/** Doers on the left, targets on the right, and a row for each line, so that no two cross. @param {Edge[]} edges @param {View} view */
function lanesFor(edges, view) {
  const [centre] = view.characters;
  const doers = [...new Set([centre, ...edges.map((edge) => edge.from)])];
  const byTarget = (/** @type {Edge[]} */ own) => own.flatMap((edge) => own.filter((other) => other.to === edge.to));
  const rows = [...new Set(doers.flatMap((doer) => byTarget(edges.filter((edge) => edge.from === doer))))];
  const canvas = shape("svg", { "aria-hidden": "true" });
  const lanes = make("div", { className: "lanes" }, canvas);
  /** One node for each run of rows with the same character at this end. @param {"from" | "to"} end @param {number} column */
  const nodesOf = (end, column) => {
    /** @type {HTMLElement[]} */
    const nodes = [];
    for (const [row, edge] of rows.entries()) {
      nodes[row] = rows[row - 1]?.[end] === edge[end] ? nodes[row - 1] : lanes.appendChild(nodeFor(edge[end], `${row + 1} / ${column}`));
      nodes[row].style.gridRowEnd = `${row + 2}`;
    }
    return nodes;
  };
  const [froms, tos] = [nodesOf("from", 1), nodesOf("to", 3)];
  const drawn = rows.map((edge, row) => {
    const badge = lanes.appendChild(badgeFor(edge, view));
    badge.style.gridArea = `${row + 1} / 2`;
    return { edge, from: froms[row], badge, to: tos[row] };
  });
  const draw = () => canvas.replaceChildren(...drawn.map(({ edge, from, badge, to }) => lineFor(edge, from, badge, to)));
  new ResizeObserver(draw).observe(lanes);
  return lanes;
}

/** @param {Edge} edge @param {HTMLElement} from @param {HTMLElement} badge @param {HTMLElement} to */
function lineFor(edge, from, badge, to) {
  const middle = (/** @type {HTMLElement} */ box) => box.offsetTop + box.offsetHeight / 2;
  /** @param {HTMLElement} left @param {HTMLElement} right @param {number} short */
  const curve = (left, right, short) => {
    const [start, end] = [left.offsetLeft + left.offsetWidth, right.offsetLeft - short];
    const half = (start + end) / 2;
    return `M${start} ${middle(left)}C${half} ${middle(left)} ${half} ${middle(right)} ${end} ${middle(right)}`;
  };
  const [x, y] = [to.offsetLeft, middle(to)];
  const line = shape("g", { class: `${KINDS[edge.kind].word} ${AWARENESS[edge.awareness].style}` });
  line.append(
    shape("path", { d: curve(from, badge, 0) + curve(badge, to, 7) }),
    shape("polygon", { points: `${x},${y} ${x - 8},${y - 5} ${x - 8},${y + 5}` }),
  );
  return line;
}

/** One feud, one sphere or one character's circle. With none chosen, it is the gravest feud. @param {View} chosen @param {number} most */
function showMap(chosen, most) {
  const gravest = all("#feuds .go")[0]?.getAttribute("href")?.slice(1).split("&") ?? [];
  const isOverview = address(chosen) === "#";
  const view = isOverview ? { ...chosen, characters: gravest } : chosen;
  const names = view.characters.map(nameOf);
  const subject = names.length === 1 ? `${names[0]}'s circle` : names.join(" and ");
  const title = [subject, view.sphere && nameOf(view.sphere)].filter(Boolean).join(", in ") || "Who did what to whom";
  const edges = edgesOf(view);
  const legend = AWARENESS.map(({ style, words }) => make("span", { className: style }, `Target ${words}`)).reverse();
  const more = make("button", { onclick: () => showMap(chosen, most * 3) }, `Show more of ${edges.length} lines`);
  const map = byId("map");
  map.hidden = Boolean(chosen.card || chosen.words) || (edges.length === 0 && !subject && !view.sphere);
  map.replaceChildren(make("h2", {}, title));
  if (edges.length === 0) return map.append(make("p", {}, "No paths have crossed."));
  map.append(make("p", { className: "legend" }, ...legend), lanesFor(edges.slice(0, most), view), edges.length > most ? more : "");
}

/** @param {string} id @param {string} label @param {string} any @param {[string, string][]} options */
function filter(id, label, any, options) {
  const choices = [["", any], ...options].map(([value, name]) => make("option", { value }, name));
  const select = make("select", { id }, ...choices);
  search.append(make("label", {}, label, select));
  return select;
}

const named = (/** @type {HTMLElement[]} */ parts) => parts.map((part) => /** @type {[string, string]} */ ([part.id, nameOf(part.id)]));
const kinds = [...new Set(cards.flatMap((card) => [...card.element.classList]))].sort();
const search = all("search")[0];
const words = make("input", { id: "words", type: "search", placeholder: "Words, a “phrase” or a name" });
search.append(make("label", {}, "Search", words));
const character = filter("character", "Character", "Everyone", named(files.filter((file) => file.id.startsWith("c"))));
const sphere = filter("sphere", search.dataset.spheres ?? "", "All", named(files.filter((file) => file.id.startsWith("s"))));
const period = filter("period", "Period", "All", named(periods));
const kind = filter("kind", "Kind", "All", kinds.map((kind) => [kind, kind.replace(/(.)([A-Z])/, "$1 $2")]));
const clear = search.appendChild(make("a", { id: "clear", className: "go", href: "#" }, "Clear"));

function show() {
  const view = currentView();
  const isOverview = address(view) === "#" && !view.card;
  if (words.value !== view.words) words.value = view.words;
  [character.value, sphere.value, period.value, kind.value] = [view.characters[0] ?? "", view.sphere, view.period, view.kind];
  for (const part of [byId("feuds"), all("nav")[0]]) part.hidden = !isOverview;
  for (const file of files) file.hidden = !view.characters.includes(file.id) && file.id !== view.sphere;
  clear.hidden = isOverview;
  showMap(view, LINES_AT_ONCE);
  byId("side").hidden = [...all("#side > :not(#files)"), ...files].every((part) => part.hidden);
  showRecord(view, CARDS_AT_ONCE);
}

const go = (/** @type {Partial<View>} */ change) => (location.hash = address({ ...currentView(), ...change }));
character.onchange = () => go({ characters: character.value ? [character.value] : [] });
sphere.onchange = () => go({ sphere: sphere.value });
period.onchange = () => go({ period: period.value });
kind.onchange = () => go({ kind: kind.value });
// One search is one step of Back, however many letters it has.
words.oninput = () => {
  const view = currentView();
  history[view.words ? "replaceState" : "pushState"](null, "", address({ ...view, words: words.value }));
  show();
};
addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
});
// The browser would scroll to the file that the address names.
addEventListener("load", () => scrollTo(0, 0));
search.hidden = false;
byId("map").after(byId("files"));
byId("record").prepend(count);
byId("record").append(moreCards);
show();
