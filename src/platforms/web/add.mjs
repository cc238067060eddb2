#!/usr/bin/env node
// Adds thud to a site that love.js has built:  node thud/web/add.mjs SITE
//
// It makes love.wasm export Lua's functions, and puts thud.wasm and thud.js beside it, with a line in index.html.
// Nothing is written until all is checked, and a second run gives the same files.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findLua, KNOWN_VERSIONS } from "./love-wasm.mjs";
import { Kind, Wasm } from "./wasm.mjs";

const USAGE = "Usage: node thud/web/add.mjs SITE\nSITE is the folder that love.js has built your game into.";

/** Marks the exports that are added to love.wasm. page.js looks for it. */
const PREFIX = "thud:";

/** What page.js gives the module, besides those exports. */
const FROM_PAGE = ["memory", "__indirect_function_table", "__memory_base", "__table_base", "fmod"];

/**
 * @param {string} path
 * @param {string} advice for when it is missing
 */
function read(path, advice) {
  try {
    return readFileSync(path);
  } catch (cause) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (cause);
    const isMissing = code === "ENOENT" || code === "ENOTDIR";
    throw new Error(isMissing ? `there is no ${path}. ${advice}` : `cannot read ${path}: ${message}`, { cause });
  }
}

/** @param {string} path relative to this file */
const readOwn = (path) =>
  read(fileURLToPath(new URL(path, import.meta.url)), "Use the whole thud folder that `make dist` builds with zig.");

/**
 * @param {Buffer} bytes
 * @param {string} path
 */
function recognise(bytes, path) {
  try {
    const love = new Wasm(bytes);
    const functions = findLua(love);
    const memory = love.imports.find(({ name }) => name === "memory");
    const hasTable = love.imports.some(({ name }) => name === "table");
    if (!memory || !hasTable || !love.exports.some(({ name }) => name === "malloc")) {
      throw new Error("it does not share its memory and table");
    }
    return { love, functions, memory };
  } catch (cause) {
    const reason = /** @type {Error} */ (cause).message;
    throw new Error(`${path} is not recognised: ${reason}. thud works with ${KNOWN_VERSIONS}.`, { cause });
  }
}

/**
 * Makes the two binaries fit each other.
 * @param {ReturnType<typeof recognise>} host
 * @param {Wasm} thud
 */
function connect({ love, functions, memory }, thud) {
  const [offered, expected] = [love.signatures, thud.signatures];
  const calls = thud.imports.filter(({ kind }) => kind === Kind.FUNCTION).map(({ name }) => name);
  const wanted = thud.imports.filter(({ name }) => !FROM_PAGE.includes(name));
  const added = wanted.map(({ name, kind }) => {
    const index = name === "__stack_pointer" ? 0 : functions.get(name);
    if (index === undefined) throw new Error(`this build of thud needs ${name}, which love.wasm lacks.`);
    if (kind === Kind.FUNCTION && offered[index] !== expected[calls.indexOf(name)]) {
      throw new Error(`this build of thud needs ${name} with other arguments or results than it has in love.wasm.`);
    }
    return { name: PREFIX + name, kind, index };
  });
  love.exports = [...love.exports.filter(({ name }) => !name.startsWith(PREFIX)), ...added];
  // The release build's memory is shared between threads, and whatever imports it must say so.
  thud.imports = thud.imports.map((entry) => (entry.kind === Kind.MEMORY ? memory : entry));
}

/**
 * @param {string} html
 * @param {string} path
 * @param {string} version keeps browsers from mixing the files of two builds
 */
function addScript(html, path, version) {
  const source = `src="thud.js?${version}"`;
  const ours = /(?<=<script\s[^>]*)src=["']thud\.js[^"']*["']/i;
  if (ours.test(html)) return html.replace(ours, source);

  const loveScript = /([ \t]*)<script\s[^>]*src=["'](\.\/)?love\.js["'?]/i;
  if (loveScript.test(html)) return html.replace(loveScript, `$1<script ${source}></script>\n$&`);
  throw new Error(
    `${path} has no script tag for love.js. Add <script src="thud.js"></script> after the script that defines ` +
      "Module and before love.js starts, then run this again.",
  );
}

/** @param {string} site */
function addThud(site) {
  /** @param {string} name */
  const readSite = (name) => read(join(site, name), "Build the site with love.js first.");

  const host = recognise(readSite("love.wasm"), join(site, "love.wasm"));
  if (!readSite("love.js").includes("instantiateWasm")) {
    throw new Error(`${join(site, "love.js")} has no instantiateWasm hook. thud works with ${KNOWN_VERSIONS}.`);
  }
  const thud = new Wasm(readOwn("../bin/web/core.wasm"));
  connect(host, thud);

  const files = { "love.wasm": host.love.toBytes(), "thud.wasm": thud.toBytes(), "thud.js": readOwn("page.js") };
  const version = createHash("sha256")
    .update(Buffer.concat(Object.values(files)))
    .digest("hex")
    .slice(0, 12);
  // As Latin-1 every byte comes back as it was, whatever the page's encoding.
  const html = addScript(readSite("index.html").toString("latin1"), join(site, "index.html"), version);

  for (const [name, bytes] of Object.entries({ ...files, "index.html": Buffer.from(html, "latin1") })) {
    const draft = join(site, `${name}.draft`);
    writeFileSync(draft, bytes);
    renameSync(draft, join(site, name));
  }
}

const words = process.argv.slice(2);
if (words.includes("--help") || words.includes("-h")) {
  console.log(USAGE);
} else if (words.length !== 1) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  try {
    addThud(words[0]);
    console.log(`Added thud to ${words[0]}`);
  } catch (error) {
    console.error(`thud: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
  }
}
