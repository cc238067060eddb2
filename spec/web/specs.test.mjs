// Runs every spec file in the browser. SPEC=spec/move narrows them, as it does for `make spec`.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { addThud, buildWithLoveJs, launch, newGame, NO_WINDOW, ROOT, visit } from "./browser.mjs";

/** Where Debian keeps busted and what it needs, for Lua 5.1. */
const ROCKS = process.env.LUA_ROCKS_DIR ?? "/usr/share/lua/5.1";
const LIBRARIES = ["busted", "busted.lua", "luassert", "mediator.lua", "pl", "say", "dkjson.lua"];

/** The specs that a page can run are most of them. Far fewer means that something has had them skipped. */
const LEAST_SHARE = 0.6;

const browser = await launch();
after(() => browser.close());

const wanted = (process.env.SPEC ?? "spec").split(" ");
const files = readdirSync(join(ROOT, "spec"), { recursive: true })
  .map((path) => `spec/${path}`)
  .filter((path) => path.endsWith("_spec.lua") && wanted.some((start) => path.startsWith(start)))
  .sort();

const game = newGame({
  "conf.lua": NO_WINDOW,
  "main.lua": { from: join(ROOT, "spec/web/suite.lua") },
  "files.txt": files.join("\n"),
  ...Object.fromEntries(["spec", "lua", "examples", "docs"].map((name) => [name, { from: join(ROOT, name) }])),
  ...Object.fromEntries(LIBRARIES.map((name) => [`rocks/${name}`, { from: join(ROCKS, name) }])),
});

test("the specs pass in a page", (context) =>
  visit(browser, addThud(buildWithLoveJs(game)), {}, async (opened) => {
    let [passed, skipped] = [0, 0];
    for (const file of files) {
      const [passes, , skips, seconds] = (await opened.line(`file ${file} `, 300)).split(" ").map(Number);
      [passed, skipped] = [passed + passes, skipped + skips];
      if (skips > 0 || seconds > 5) context.diagnostic(`${file}: ${passes} passed, ${skips} skipped, ${seconds} s`);
    }
    await opened.line("done");
    context.diagnostic(`${passed} passed, ${skipped} skipped`);
    const failures = opened.lines.filter((line) => line.startsWith("failure "));
    assert.ok(failures.length === 0, failures.join("\n"));
    assert.deepEqual(opened.errors, []);
    assert.ok(process.env.SPEC || passed > LEAST_SHARE * (passed + skipped), "too many specs were skipped");
  }));
