// @ts-check
// Scripts for `catspaw play`: a crowded game of each system, which ends by exporting both pages.
const { readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const FIRST_NAMES = ["Alexandra", "Bartholomew", "Cecily", "Dmitri", "Éloïse", "Fenwick", "Greta", "Hassan", "Ines", "Józef"];
const SURNAMES = ["Voss", "Voss-Harrington the Younger", "de la Croix", "Okafor", "Blackwood", "Nakamura"];
const DETAILS = [
  "Ask around after the warehouse fire on Decatur Street, and keep my name out of it",
  "Find out where the sheriff's ghoul goes on Thursdays",
  "Rooms 3~5, code 12*34. Go _softly_.",
  "قابلني عند الميناء بعد منتصف الليل",
  "Meet the courier from Łódź: 今晚在旧仓库见面",
];
const OUTCOME = "The clerk takes the envelope and does not ask why. By Friday you have a name, an address and a reason to be careful.";
const SPHERES = 8;

const nameOf = (/** @type {number} */ who) => `${FIRST_NAMES[who % 10]} ${SURNAMES[Math.floor(who / 10)]}`;

/** Each sphere, with its actions of level 1. @param {string} system */
function spheresOf(system) {
  const rows = readFileSync(`data/${system}.csv`, "utf8").matchAll(/^(.+?),1,"?(.+?)"?$/gm);
  /** @type {Map<string, string[]>} */
  const actions = new Map();
  for (const [, sphere, action] of rows) actions.set(sphere, [...(actions.get(sphere) ?? []), action]);
  return [...actions].slice(0, SPHERES);
}

/** @param {string} system @param {string} folder @param {string[]} headings @param {(who: number) => (number | string)[]} values @param {number[]} cast */
function founding(system, folder, headings, values, cast) {
  const standing = (/** @type {number} */ who) => (who % 11 === 3 ? "On paper" : "Played");
  const rows = [["Name", "Standing", ...headings], ...cast.map((who) => [nameOf(who), standing(who), ...values(who)])];
  const roster = join(folder, `${system}.csv`);
  writeFileSync(roster, rows.join("\n"));
  return [
    `st> /chronicle setup system:${system} role:@Storyteller log:#storytellers city:Milwaukee`,
    `st> /chronicle import file:"${roster}"`,
    "st> press Confirm",
  ];
}

const order = (/** @type {number} */ who, /** @type {string} */ command) => `st> ${command} character:"${nameOf(who)}"`;
const endOfMonth = (/** @type {number} */ month) => `@at ${new Date(Date.UTC(2027, 3 + month, 1, 12)).toISOString()}`;

const ENDING = [
  `st> /st npc character:"${nameOf(8)}" hidden:true`,
  `st> /st retire character:"${nameOf(17)}"`,
  `st> /st set character:"${nameOf(1)}" field:Name value:"Brother Ash"`,
  ...Array.from({ length: 9 }, () => `st> /story tell character:"${nameOf(2)}" text:"${OUTCOME.repeat(8)}"`),
  `st> /story tell character:"${nameOf(4)}" text:"</script><img src=x> ${"W".repeat(1500)}"`,
  "st> /chronicle export what:casebook",
  "st> /chronicle export what:reports",
];

/** Alexandra Voss's last Attack takes a dot and is then overruled. @param {string} folder @param {number[]} cast @param {number} months */
function allies(folder, cast, months) {
  const spheres = spheresOf("allies");
  const headings = ["Manipulation", "Persuasion", "Domain (Church)", "Retainer (Church)", ...spheres.map(([name]) => `Allies (${name})`)];
  const holds = (/** @type {number} */ who, /** @type {number} */ at) => [4, 4, 2][(at + SPHERES - (who % SPHERES)) % SPHERES] ?? "";
  const values = (/** @type {number} */ who) => [3, 2, who === 0 ? 4 : "", who === 0 ? 3 : "", ...spheres.map((_, at) => holds(who, at))];
  const lines = founding("allies", folder, headings, values, cast);
  for (let month = 0; month < months; month++) {
    for (const who of cast) {
      const [[home, actions], [second, others], [third, more]] = [0, 1, 2].map((step) => spheres[(who + step) % SPHERES]);
      const use = (/** @type {string} */ type, /** @type {string} */ action, /** @type {number} */ nth) =>
        order(who, `/allies use type:"${type}" action:"${action}" details:"${DETAILS[(who + nth) % DETAILS.length]}"`);
      if (who % 5 === 0) lines.push(order(who, `/allies block type:"${second}" action:"${others[0]}" uses:1`));
      if (who % 7 === 0) lines.push(order(who, `/watch type:"${home}" action:"${actions[1]}"`));
      if ((who + month) % 6 === 0) lines.push(order(who, `/allies attack type:"${home}" target:"${nameOf((who + SPHERES) % 40)}" uses:2`));
      lines.push(use(home, actions[0], 0), ...[1, 2, 3].map((nth) => use(second, others[nth % 2], nth)), use(third, more[0], 4), use(third, more[1], 5));
    }
    for (const [type, actions] of spheres) lines.push(`st> /story answer sphere:"${type}" action:"${actions[0]}" text:"${OUTCOME}"`);
    lines.push(endOfMonth(month));
  }
  const attack = order(0, `/allies attack type:"${spheres[1][0]}" target:"${nameOf(9)}" uses:2`);
  const overruled = ["@dice 8 9 10", "@dice 2 1", "@wait 25h", `st> /st result entry:?"${nameOf(9)}" outcome:failure reason:Overruled`];
  return [...lines, attack, ...overruled, ...ENDING];
}

/** Blocks make contacts, which are Traced and then Attacked. @param {string} folder @param {number[]} cast @param {number} months */
function influence(folder, cast, months) {
  const spheres = spheresOf("influence");
  const holds = (/** @type {number} */ who, /** @type {number} */ at) => [5, 3][(at + SPHERES - (who % SPHERES)) % SPHERES] ?? "";
  const headings = spheres.map(([name]) => `Influence (${name})`);
  const lines = founding("influence", folder, headings, (who) => spheres.map((_, at) => holds(who, at)), cast);
  for (let month = 0; month < months; month++) {
    for (const who of cast) {
      const [[home, actions], [second, others]] = [0, 1].map((step) => spheres[(who + step) % SPHERES]);
      const act = (/** @type {string} */ category, /** @type {string} */ endeavor, /** @type {number} */ nth) =>
        order(who, `/influence act category:"${category}" endeavor:"${endeavor}" details:"${DETAILS[(who + nth) % DETAILS.length]}"`);
      const isBlocker = who < SPHERES;
      if (isBlocker) lines.push(order(who, `/influence block category:"${home}" endeavor:"${actions[0]}" actions:2`));
      if (!isBlocker && month === 1) lines.push(order(who, "/influence trace contact:1 actions:2"));
      if (who >= SPHERES && who < 3 * SPHERES && month % 3 === 2) lines.push(order(who, "/influence attack contact:1 actions:7"));
      lines.push(act(home, actions[Number(isBlocker)], 0), act(home, actions[1], 1), ...[2, 3, 4].map((nth) => act(second, others[1], nth)));
      lines.push(order(who, `/influence guard category:"${second}" actions:1`), order(who, `/influence grow category:"${second}" actions:1`));
    }
    lines.push(endOfMonth(month), "st> /st close", "st> press Confirm");
    for (const [category, actions] of spheres) lines.push(`st> /story answer sphere:"${category}" action:"${actions[1]}" text:"${OUTCOME}"`);
  }
  return [...lines, `st> /st result entry:?Attack outcome:failure reason:Overruled`, ...ENDING];
}

/** @param {"allies" | "influence"} system @param {string} folder @param {number} characters @param {number} months */
function crowdedGame(system, folder, characters, months) {
  const cast = Array.from({ length: characters }, (_, who) => who);
  return `${{ allies, influence }[system](folder, cast, months).join("\n")}\n`;
}

module.exports = { crowdedGame };
