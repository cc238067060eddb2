// Builds every example as `make web` does, and plays it with real key presses. Screenshots go to build/screenshots/web.
//
// plays/NAME.json lists an example's steps. A step holds the keys in `hold`, by LÖVE's names, for `seconds` of play and
// then until the screen shows the text in `expect`. An example without that file gets ANY_GAME.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { DROP_IN, launch, newFolder, ROOT, visit } from "./browser.mjs";

const ANY_GAME = ["right", "down", "left", "up", "space"].map((key) => ({ hold: [key], seconds: 0.4 }));
const SHOW_COLLIDERS = { hold: ["tab"], seconds: 0.1 };

const SCREENSHOTS = join(ROOT, "build/screenshots/web");

const KEYS = { left: "ArrowLeft", right: "ArrowRight", up: "ArrowUp", down: "ArrowDown", return: "Enter" };
const browserKey = (key) => KEYS[key] ?? (key.length === 1 ? key : key[0].toUpperCase() + key.slice(1));

const browser = await launch();
after(() => browser.close());

function buildWatched(name, isRelease) {
  const game = join(newFolder(), name);
  cpSync(join(ROOT, "examples", name), game, { recursive: true });
  cpSync(join(ROOT, "spec/web/watch.lua"), join(game, "watch.lua"));
  writeFileSync(join(game, "main.lua"), `require "watch" ${readFileSync(join(game, "main.lua"))}`);
  const site = join(newFolder(), "site");
  const paths = [join(DROP_IN, "bin/web/core.wasm"), game, site];
  execFileSync("sh", [join(ROOT, "src/platforms/web/site.sh"), ...(isRelease ? ["--release"] : []), ...paths]);
  return site;
}

async function perform(opened, { hold = [], seconds = 0, expect = "" }) {
  const latest = (start) => opened.lines.findLast((line) => line.startsWith(start))?.slice(start.length);
  const [first, end] = [opened.lines.length, Number(latest("clock ")) + seconds];
  for (const key of hold) {
    await opened.page.keyboard.down(browserKey(key));
    await opened.until(`the key ${key}`, () => opened.lines.includes(`key ${key}`, first));
  }
  await opened.until(`${seconds} s of play`, () => Number(latest("clock ")) > end);
  await opened.until(`"${expect}" on screen`, () => latest("screen ").includes(expect));
  for (const key of hold) await opened.page.keyboard.up(browserKey(key));
}

function play(name, isRelease) {
  const path = join(ROOT, "spec/web/plays", `${name}.json`);
  const steps = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : ANY_GAME;
  return visit(browser, buildWatched(name, isRelease), { isRelease }, async (opened) => {
    const screenshot = (suffix) => opened.page.screenshot({ path: join(SCREENSHOTS, `${name}${suffix}.png`) });
    await opened.line("clock ");
    const before = await screenshot("-start");
    for (const step of steps) await perform(opened, step);
    assert.ok(!before.equals(await screenshot("")), "the picture never changed");
    await perform(opened, SHOW_COLLIDERS);
    await screenshot("-colliders");
    assert.deepEqual(opened.errors, []);
  });
}

for (const name of readdirSync(join(ROOT, "examples"))) {
  if (existsSync(join(ROOT, "examples", name, "main.lua"))) test(`${name} plays in a page`, () => play(name, false));
}

test("an example plays in the release build too", () => play("platformer", true));
