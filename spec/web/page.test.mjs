// thud in a page: the golden scene on every build of love.js, and what a page says when a part of it is missing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { addThud, buildWithLoveJs, launch, LOVE_JS, newGame, NO_WINDOW, ROOT, visit } from "./browser.mjs";

const browser = await launch();
after(() => browser.close());

const GOLDEN = readFileSync(join(ROOT, "spec/determinism/golden.txt"), "utf8").trim();

const scene = newGame({
  "conf.lua": NO_WINDOW,
  "main.lua": `
    package.path = "spec/?.lua;" .. package.path
    local thud = require "thud"
    print("refusal " .. select(2, coroutine.wrap(function() return pcall(thud.circle, {}) end)()))
    print("other library " .. tostring(package.loadlib("other.so", "luaopen_other")))
    print("hash " .. require "determinism.scene"())`,
  spec: { from: join(ROOT, "spec") },
});

for (const version of Object.keys(LOVE_JS)) {
  for (const isRelease of [false, true]) {
    test(`the long scene ends on the golden hash in love.js ${version}, ${isRelease ? "release" : "compat"}`, () =>
      visit(browser, addThud(buildWithLoveJs(scene, { version, isRelease })), { isRelease }, async (opened) => {
        assert.equal(await opened.line("hash ", 300), GOLDEN);
        assert.match(await opened.line("refusal "), /bad argument #1.*got table/);
        assert.equal(await opened.line("other library "), "nil");
        assert.deepEqual(opened.errors, []);
      }));
  }
}

const small = newGame({ "main.lua": `print("version " .. require("thud").version)` });

test("thud loads from a server that does not know the type of a .wasm file", () =>
  visit(browser, addThud(buildWithLoveJs(small)), { types: { ".html": "text/html" } }, async (opened) => {
    assert.match(await opened.line("version "), /^\d/);
  }));

/** The page raises the error in Lua, where LÖVE shows it, or shows it in a notice before LÖVE starts. */
const complains = (site, pattern) =>
  visit(browser, site, {}, async (opened) => {
    const complaint = () => opened.errors.find((text) => pattern.test(text));
    while (!complaint()) await once(opened, "change");
    if (!complaint().startsWith("Error: ")) assert.match(await opened.page.getByRole("alert").innerText(), pattern);
  });

test("a page says that thud was never added", { timeout: 60_000 }, () =>
  complains(buildWithLoveJs(small), /this page lacks thud's files.*add\.mjs/),
);

const COMPLAINTS = { "thud.js": /this page lacks thud's files/, "thud.wasm": /this page lacks thud\.wasm/ };

for (const [name, pattern] of Object.entries(COMPLAINTS)) {
  test(`a page says that it lacks ${name}`, { timeout: 60_000 }, () => {
    const site = addThud(buildWithLoveJs(small));
    rmSync(join(site, name));
    return complains(site, pattern);
  });
}

test("a page says that love.wasm was replaced", { timeout: 60_000 }, () => {
  const site = addThud(buildWithLoveJs(small));
  copyFileSync(join(buildWithLoveJs(small), "love.wasm"), join(site, "love.wasm"));
  return complains(site, /love\.wasm was replaced/);
});
