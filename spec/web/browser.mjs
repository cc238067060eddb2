// Builds sites as a user does, serves them on localhost, and opens them in headless Chromium.
import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DROP_IN = join(ROOT, "build/dist/thud");

/** The packages of package.json, by version. */
export const LOVE_JS = { "11.4.1": "love.js", "11.3.1": "love.js-11.3" };

const scratch = mkdtempSync(join(tmpdir(), "thud-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

/** A game with the drop-in folder. `files` has the text of each file by its path, or `{ from }` to copy it. */
export function newGame(files) {
  const game = newFolder();
  cpSync(DROP_IN, join(game, "thud"), { recursive: true, filter: (path) => path !== join(DROP_IN, "bin") });
  for (const [name, file] of Object.entries(files)) {
    mkdirSync(join(game, name, ".."), { recursive: true });
    if (file.from) cpSync(file.from, join(game, name), { recursive: true, dereference: true });
    else writeFileSync(join(game, name), file);
  }
  return game;
}

/** The usual build, which knows nothing of thud. The game's files are also in the page's working directory. */
export function buildWithLoveJs(game, { version = "11.4.1", isRelease = false } = {}) {
  const site = newFolder();
  const options = ["--title=Test", ...(isRelease ? [] : ["--compatibility"])];
  execFileSync("node", [join(ROOT, "node_modules", LOVE_JS[version], "index.js"), ...options, game, site]);
  return site;
}

export function addThud(site) {
  execFileSync("node", [join(DROP_IN, "web/add.mjs"), site]);
  return site;
}

/** For a game that only prints. */
export const NO_WINDOW =
  "function love.conf(t) t.window, t.modules.window, t.modules.graphics = false, false, false end";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

async function serve(site, { isRelease = false, types = TYPES }) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = join(site, pathname === "/" ? "index.html" : pathname);
    if (!existsSync(path)) return response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end();
    const type = types[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, ...(isRelease ? ISOLATION : {}) }).end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("There is no chromium on PATH. Install it, or set CHROMIUM to a browser's path.");
  return path;
}

export const launch = () =>
  chromium.launch({
    executablePath: findChromium(),
    // WebGL with no GPU.
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });

/** An open page, and all that it has said. */
class Visit extends EventEmitter {
  lines = [];
  errors = [];

  constructor(page) {
    super();
    this.page = page;
    page.on("console", (message) => {
      // LÖVE prints a Lua error as it prints anything else.
      const isError = message.type() === "error" || message.text().startsWith("Error: ");
      this.#hear(isError ? this.errors : this.lines, message.text());
    });
    page.on("pageerror", (error) => this.#hear(this.errors, error.stack ?? error.message));
    page.on("crash", () => this.#hear(this.errors, "The page crashed."));
    page.on("dialog", (dialog) => {
      this.#hear(this.errors, dialog.message());
      dialog.dismiss().catch(() => {});
    });
  }

  #hear(list, text) {
    list.push(text);
    this.emit("change");
  }

  /** Waits until `find` returns something, and returns that. An error on the page ends the wait. */
  async until(what, find, seconds = 60) {
    const signal = AbortSignal.timeout(seconds * 1000);
    while (!find() && this.errors.length === 0 && !signal.aborted)
      await once(this, "change", { signal }).catch(() => {});
    if (find()) return find();
    throw new Error([`The page did not give ${what}. It said:`, ...this.lines.slice(-20), ...this.errors].join("\n"));
  }

  /** Waits for a printed line that starts so, and returns the rest of it. */
  async line(start, seconds) {
    const line = await this.until(`"${start}"`, () => this.lines.find((text) => text.startsWith(start)), seconds);
    return line.slice(start.length);
  }
}

/** Opens the site, and closes it when `use` has finished with its Visit. */
export async function visit(browser, site, options, use) {
  const server = await serve(site, options);
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
  try {
    const opened = new Visit(page);
    await page.goto(`http://127.0.0.1:${server.address().port}/`, { waitUntil: "commit" });
    return await use(opened);
  } finally {
    await page.context().close();
    server.closeAllConnections();
    server.close();
  }
}
