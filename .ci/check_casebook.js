// @ts-check
// Opens the casebook and the reports in Chromium: node check_casebook.js PROGRAM CHROMIUM FOLDER
// Screenshots are left in the folder.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { readdirSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [program, executablePath, scratch] = process.argv.slice(2);
const SETUP = "st> /chronicle setup system:allies role:@Storyteller log:#storytellers\n";

/** @param {string} game @param {string} name */
function saved(game, name) {
  const file = readdirSync(join(scratch, game)).find((file) => file.includes(name));
  assert.ok(file, `${game} has no ${name}`);
  return pathToFileURL(join(scratch, game, file)).href;
}

async function main() {
  execFileSync(program, ["demo", "--casebook", join(scratch, "demo")]);
  const small = "tests/scenarios/casebook/allies.play";
  execFileSync(program, ["play", small, "--seed", "1", "--files", join(scratch, "small")]);
  const input = `${SETUP}st> /chronicle export what:casebook\n`;
  execFileSync(program, ["play", "--files", join(scratch, "empty")], { input });

  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  const textOf = (/** @type {string} */ selector) => page.locator(selector).innerText();

  await page.goto(saved("demo", "casebook"));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.getByRole("button", { name: "Watts took a Media dot from Kyle" }).press("Enter");
  assert.equal(await textOf("#count"), "Watts attacked Kyle");
  await page.locator("#words").fill("DECATUR");
  assert.match(await textOf("#record"), /spikes the piece/);
  assert.doesNotMatch(await textOf("#record"), /Oakland/);
  await page.locator("#clear").click();
  await page.screenshot({ path: join(scratch, "laptop.png") });
  await page.locator("#character").selectOption({ label: "Kyle" });
  await page.locator("#sphere").selectOption({ label: "Media" });
  assert.match(await textOf("#files"), /Media: 4 .* → 3 [^]*Kenneth, entry[^]*Seats/);
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 390, height: 1500 });
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  await page.screenshot({ path: join(scratch, "phone.png") });

  await page.goto(saved("empty", "casebook"));
  assert.match(await textOf("#map"), /No paths have crossed/);
  await page.screenshot({ path: join(scratch, "empty.png") });

  for (const name of ["casebook", "reports"]) {
    await page.goto(saved("small", name));
    assert.match(await textOf("body"), /<\/script><img src=x>/);
    assert.equal(await page.locator("img").count(), 0);
  }
  const printed = (await page.pdf()).toString("latin1");
  assert.equal(printed.match(/\/Type \/Page\b/g)?.length, 4);
  await page.setViewportSize({ width: 800, height: 1000 });
  await page.screenshot({ path: join(scratch, "reports.png") });
  assert.deepEqual(faults, []);
  await browser.close();
}

main();
