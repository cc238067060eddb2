// The command that adds thud to a site, and `make web`. No browser is needed.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { findLua } from "../../src/platforms/web/love-wasm.mjs";
import { Wasm } from "../../src/platforms/web/wasm.mjs";
import { addThud, buildWithLoveJs, DROP_IN, newFolder, newGame, ROOT } from "./browser.mjs";

function copyOf(folder, name = "copy") {
  const copy = join(newFolder(), name);
  cpSync(folder, copy, { recursive: true });
  return copy;
}

const stock = buildWithLoveJs(newGame({ "main.lua": "" }));

const contents = (site) =>
  readdirSync(site)
    .filter((name) => statSync(join(site, name)).isFile())
    .map((name) => `${name} ${readFileSync(join(site, name), "latin1")}`)
    .join("\n");

const edit = (path, change) => writeFileSync(path, change(readFileSync(path)));

function refuses(site, pattern, dropIn = DROP_IN) {
  const before = contents(site);
  const { status, stderr } = spawnSync("node", [join(dropIn, "web/add.mjs"), site], { encoding: "utf8" });
  assert.match(stderr, pattern);
  assert.equal(status, 1);
  assert.ok(contents(site) === before, "the site was changed");
}

test("the module exports only its entry and its set-up", () => {
  const { exports } = new Wasm(readFileSync(join(DROP_IN, "bin/web/core.wasm")));
  const names = exports.map(({ name }) => name).sort();
  assert.deepEqual(names, ["__wasm_apply_data_relocs", "__wasm_call_ctors", "thud_loadlib"]);
});

test("a second run changes nothing, in a folder of any name", () => {
  const site = addThud(copyOf(stock, "José's site"));
  const once = contents(site);
  assert.ok(once !== contents(stock));
  assert.ok(contents(addThud(site)) === once);
});

test("a page of one's own keeps every other byte", () => {
  const site = copyOf(stock);
  const [head, tail] = ["<p>Jos\xe9 $& </p>\r\n", "<SCRIPT SRC='./love.js?v=2'></SCRIPT>\r\n"];
  writeFileSync(join(site, "index.html"), head + tail, "latin1");
  const page = readFileSync(join(addThud(site), "index.html"), "latin1");
  assert.equal(page.replace(/<script src="thud\.js\?\w+"><\/script>\n/, "@"), `${head}@${tail}`);
});

test("a love.wasm is refused by name when any function that thud takes from it differs", () => {
  const bytes = readFileSync(join(stock, "love.wasm"));
  const love = new Wasm(bytes);
  const { bodies } = love;
  // These bodies are views of `bytes`, and each ends in the instruction `end`.
  const [END, NOP] = [0x0b, 0x01];
  for (const [name, index] of findLua(love)) {
    bodies[index][bodies[index].length - 1] = NOP;
    assert.throws(() => findLua({ bodies }), /another build/, name);
    if (name === "lua_next") {
      const site = copyOf(stock);
      writeFileSync(join(site, "love.wasm"), bytes);
      refuses(site, /copy.love\.wasm is not recognised.*works with love\.js 11\.4\.1 and 11\.3\.1/);
    }
    bodies[index][bodies[index].length - 1] = END;
  }
});

const DAMAGE = [
  ["love.wasm", () => "<html>", /love\.wasm is not recognised: it is not WebAssembly/],
  ["love.wasm", (bytes) => bytes.subarray(0, 100_000), /love\.wasm is not recognised: it is cut short/],
  ["love.js", (bytes) => `${bytes}`.replaceAll("instantiateWasm", "other"), /love\.js has no instantiateWasm hook/],
  ["index.html", () => "<p>", /index\.html has no script tag for love\.js/],
];

for (const [name, change, pattern] of DAMAGE) {
  test(`a site is left alone when ${pattern.source.replaceAll("\\", "")}`, () => {
    const site = copyOf(stock);
    edit(join(site, name), change);
    refuses(site, pattern);
  });
}

test("a folder that love.js has not built is refused", () => refuses(newFolder(), /Build the site with love\.js/));

test("a module is refused when it is missing, or imports what love.wasm lacks", () => {
  const dropIn = copyOf(DROP_IN);
  const core = join(dropIn, "bin/web/core.wasm");
  const rename = (from, to) => edit(core, (bytes) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1"));
  rename("lua_pushnil", "lua_setlocl");
  refuses(stock, /needs lua_setlocl, which love\.wasm lacks/, dropIn);
  rename("lua_setlocl", "lua_setfenv");
  refuses(stock, /needs lua_setfenv with other arguments or results/, dropIn);
  rmSync(core);
  refuses(stock, /there is no .*core\.wasm.*zig/, dropIn);
});

const makeWeb = (game) => spawnSync("make", ["-s", "web", `GAME=${game}`], { cwd: ROOT, encoding: "utf8" });
const listing = (zip) => execFileSync("unzip", ["-Z1", join(ROOT, zip)], { encoding: "utf8" }).split("\n");

test("`make web` packs a game with this thud in the place of its own, and zips the site for itch.io", () => {
  const game = join(newFolder(), "José's game");
  mkdirSync(join(game, ".git"), { recursive: true });
  cpSync(DROP_IN, join(game, "libs/thud"), { recursive: true });
  for (const name of ["main.lua", "libs/thud/stale.lua", ".git/config"]) writeFileSync(join(game, name), "");
  assert.equal(makeWeb(game).stderr, "");
  const packed = listing("build/web/game.data");
  assert.ok(packed.includes("main.lua") && packed.includes("libs/thud/init.lua"));
  assert.deepEqual(
    packed.filter((path) => /stale|\.git|bin\/|^thud/.test(path)),
    [],
  );
  for (const name of ["index.html", "thud.js", "thud.wasm"]) assert.ok(listing("build/web.zip").includes(name));
});

test("`make web` takes an example's name, and keeps the last site when it refuses a game", () => {
  assert.equal(makeWeb("platformer").status, 0);
  assert.match(makeWeb("").stderr, /name a game.*platformer/);
  assert.match(makeWeb("nowhere").stderr, /there is no nowhere\/main\.lua/);
  const silent = newGame({ "main.lua": "", "conf.lua": "function love.conf(t)\n  t.modules.audio = false\nend" });
  assert.match(makeWeb(silent).stderr, /turns the audio module off/);
  assert.ok(existsSync(join(ROOT, "build/web/thud.wasm")));
});
