// Runs the `tiles` figures in headless Chromium, with bump.lua in the same page. It takes the variables PEERS, LEVEL,
// QUICK and RESULTS, as bench/run.lua does, and needs the drop-in folder to be built.
import { appendFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { addThud, buildWithLoveJs, launch, newGame, NO_WINDOW, ROOT, visit } from "../../spec/web/browser.mjs";

const { PEERS, LEVEL, QUICK, RESULTS } = process.env;

const files = { "conf.lua": NO_WINDOW, "main.lua": { from: join(ROOT, "bench/web/main.lua") } };
for (const name of readdirSync(join(ROOT, "bench"))) files[name] = { from: join(ROOT, "bench", name) };

const variables = { ONLY: "tiles,tiles.merged", RESULTS: "figures.tsv", QUICK: QUICK ?? "" };
if (PEERS) {
  variables.PEERS = "peers";
  files["peers/bump.lua/bump.lua"] = { from: join(PEERS, "bump.lua/bump.lua") };
}
if (LEVEL) {
  variables.LEVEL = `levels/${basename(LEVEL)}`;
  files[variables.LEVEL] = { from: LEVEL };
}
const fields = Object.entries(variables).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
files["variables.lua"] = `return { ${fields.join(", ")} }`;

const browser = await launch();
try {
  await visit(browser, addThud(buildWithLoveJs(newGame(files))), {}, async (opened) => {
    process.exitCode = Number(await opened.line("exit ", 900));
    console.log(`Chromium ${browser.version()}, level ${LEVEL ? basename(LEVEL) : "generated"}`);
    for (const line of opened.lines) {
      if (/^(tiles|skipped)/.test(line)) console.log(line);
      if (RESULTS && line.startsWith("figure ")) appendFileSync(RESULTS, `${line.slice("figure ".length)}\n`);
    }
  });
} finally {
  await browser.close();
}
