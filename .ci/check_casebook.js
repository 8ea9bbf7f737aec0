// @ts-check
// Drives the casebook and the slips in Chromium: node check_casebook.js PROGRAM CHROMIUM FOLDER
// Screenshots and PDFs are left in the folder.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");
const { crowdedGame } = require("./crowded_games.js");

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Browser} Browser */

const [program, executablePath, scratch] = process.argv.slice(2);
const LAPTOP = { width: 1280, height: 900 };
const PHONE = { width: 390, height: 844 };
const CARDS = "#record article:visible";

const saved = (/** @type {string} */ game, /** @type {string} */ name) => pathToFileURL(join(scratch, game, `${name}.html`)).href;

/** @param {string} game @param {string} input */
function play(game, input) {
  const options = ["play", "--json", "--seed", "1", "--files", join(scratch, game)];
  const shown = execFileSync(program, options, { input, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.equal(shown.match(/"Not done.*/)?.[0], undefined);
}

/** Waits for the view that a change of address brings. @param {Page} page @param {() => Promise<unknown>} step */
async function after(page, step) {
  await step();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Follows the link with this name from the overview. @param {Page} page @param {string} game @param {string} name */
async function open(page, game, name) {
  await after(page, () => page.goto(`${saved(game, "casebook")}#`));
  await after(page, () => page.locator("h1, nav").getByRole("link", { name, exact: true }).click());
}

/** The words of the cards in view. @param {Page} page */
const cardsOn = (page) => page.locator(CARDS).allTextContents();

/** @param {Page} page @param {string} words */
async function search(page, words) {
  await after(page, () => page.locator("#words").fill(words));
  return cardsOn(page);
}

/** @param {Page} page @param {string} filter @param {string} label */
const choose = (page, filter, label) => after(page, () => page.locator(filter).selectOption({ label }));
const clear = (/** @type {Page} */ page) => after(page, () => page.locator("#clear").click());

/** @param {Page} page */
async function checkOverruledAttack(page) {
  await choose(page, "#kind", "Attack");
  await search(page, "overruled");
  const card = page.locator(`${CARDS}:has(.h)`).first();
  assert.equal(await card.locator("h3 > b").textContent(), "Failure");
  assert.match((await card.locator(".h").textContent()) ?? "", /Success → Failure/);
  const [attacker, , victim] = await card.locator("h3 a").allTextContents();
  await after(page, () => card.locator("h3 a").first().click());
  const line = page.getByRole("link", { name: `${attacker} attacked ${victim},` });
  assert.match((await line.textContent()) ?? "", /0 won/);
  await after(page, () => line.click());
  const feud = await cardsOn(page);
  assert.ok(feud.length > 0 && feud.every((words) => words.includes(attacker) || words.includes(victim)));
  assert.ok(feud.some((words) => words.includes("Success → Failure")));

  await page.reload();
  assert.deepEqual(await cardsOn(page), feud);
  await after(page, () => page.goBack());
  assert.equal(await page.locator("#map h2").textContent(), `${attacker}'s circle`);
  await clear(page);
}

/** @param {Page} page */
async function checkSearch(page) {
  const found = { "SHERIFF’S": "sheriff's", '"warehouse fire"': "warehouse fire", lodz: "Łódź", 仓库: "仓库", Bartholomew: "", "3~5": "code 12*34" };
  for (const [words, expected] of Object.entries(found)) {
    const cards = await search(page, words);
    assert.ok(cards.length > 0 && cards.every((card) => card.includes(expected)), words);
  }
  assert.deepEqual(await search(page, '"fire warehouse"'), []);
  assert.match((await search(page, '"Bartholomew Voss" courier')).join(), /Brother Ash/);
  assert.match((await search(page, "<img"))[0], /<\/script><img src=x>/);
  assert.equal(await page.locator("img").count(), 0);
  await clear(page);
}

/** On a phone nothing overflows, and a thumb on a badge hits that badge. @param {Page} page @param {string} game */
async function checkMaps(page, game) {
  for (const [size, viewport] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    await page.setViewportSize(viewport);
    for (const [view, name] of Object.entries({ overview: "Milwaukee", circle: "Alexandra Voss", sphere: "Church" })) {
      await open(page, game, name);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), viewport.width);
      for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({ path: join(scratch, `${game}-${size}-${view}-${colorScheme}.png`) });
      }
      const targets = await page.locator(".lanes a").all();
      assert.ok(targets.length > 0, `${game} has no map of its ${view}`);
      for (const target of targets) {
        await target.click({ trial: true });
        assert.ok(await target.evaluate((link) => link.clientHeight >= 40 && link.scrollWidth <= link.clientWidth));
      }
    }
  }
}

/** @param {Browser} browser @param {string} game */
async function checkWithoutScripts(browser, game) {
  const page = await browser.newPage({ javaScriptEnabled: false, viewport: PHONE });
  await page.goto(saved(game, "casebook"));
  assert.ok((await page.locator(CARDS).count()) > 500);
  const astray = await page.evaluate(() => {
    const links = [...document.querySelectorAll("a[href^='#']:not(.go, h1 a)")].map((link) => link.getAttribute("href")?.slice(1) ?? "");
    return [...new Set(links)].filter((id) => !document.getElementById(id));
  });
  assert.deepEqual(astray, []);
  await page.close();
}

/** Every page is named and numbered, and both sides of a sheet are one character's. @param {Page} page @param {string} game */
async function checkSlips(page, game) {
  await page.goto(saved(game, "reports"));
  assert.equal(await page.locator("img").count(), 0);
  const names = await page.locator("section h1").allTextContents();
  for (const format of ["A4", "Letter"]) {
    const path = join(scratch, `${game}-${format}.pdf`);
    await page.pdf({ path, format });
    const printed = execFileSync("pdftotext", ["-layout", path, "-"], { encoding: "utf8", maxBuffer: 1 << 30 }).split("\f").slice(0, -1);
    assert.equal(printed.length, names.length);
    printed.forEach((words, at) => {
      assert.ok(words.slice(0, 400).includes(names[at]) && /page \d/i.test(words.slice(0, 400)), `page ${at + 1} has no heading`);
      assert.equal(names[at], names[at ^ 1]);
    });
  }
}

async function main() {
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const page = await browser.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));

  for (const game of /** @type {const} */ (["allies", "influence"])) {
    play(game, crowdedGame(game, scratch, 44, 3));
    await page.setViewportSize(LAPTOP);
    await page.goto(saved(game, "casebook"));
    await checkOverruledAttack(page);
    await checkSearch(page);
    await checkMaps(page, game);
    await checkWithoutScripts(browser, game);
    await checkSlips(page, game);
  }
  await open(page, "allies", "Alexandra Voss");
  assert.match(await page.locator("#files").innerText(), /Domain \(Church\) 4[^]*Retainer \(Church\) 3/);

  play("empty", "st> /chronicle setup system:allies role:@Storyteller log:#storytellers\nst> /chronicle export what:casebook\n");
  await page.goto(saved("empty", "casebook"));
  assert.match(await page.locator("#feuds").innerText(), /No feuds/);
  assert.deepEqual(faults, []);
  await browser.close();
}

main();
