// Links thud.wasm to love.wasm as the page starts: they share one memory, one stack and one table of functions.
// add.mjs copies this into a site as thud.js. It must run after Module is defined, and before love.js starts.
(() => {
  "use strict";

  const PREFIX = "thud:";
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const love = /** @type {any} */ (window).Module;

  /** @param {string} name */
  async function compile(name) {
    const response = await fetch((love.locateFile?.(name, "") ?? name) + new URL(script.src).search).catch(() => {
      const advice = location.protocol === "file:" ? " Open the page through a web server, not as a file." : "";
      throw new Error(`${name} could not be fetched.${advice}`);
    });
    if (!response.ok) throw new Error(`this page lacks ${name} (HTTP ${response.status}). Upload the whole site.`);
    // Streaming is quicker, but needs a server that knows the file's type.
    if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
    return WebAssembly.compile(await response.arrayBuffer());
  }

  /**
   * The room that a module needs in another's memory and table. Its dylink.0 section starts with that.
   * @param {WebAssembly.Module} module
   */
  function readNeeds(module) {
    const bytes = new Uint8Array(WebAssembly.Module.customSections(module, "dylink.0")[0]);
    let at = 2;
    /** @returns {number} */
    const next = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * next());
    return { dataSize: next(), alignment: 2 ** next(), slots: next() };
  }

  /**
   * @param {{ env: { memory: WebAssembly.Memory, table: WebAssembly.Table } }} imports love.js's, for love.wasm
   * @param {WebAssembly.Module} loveModule
   * @param {WebAssembly.Module} thudModule
   */
  async function link(imports, loveModule, thudModule) {
    const { dataSize, alignment, slots } = readNeeds(thudModule);
    // love.js's table cannot grow, so both modules get a longer one.
    const { memory, table: shortTable } = imports.env;
    const table = new WebAssembly.Table({ element: "anyfunc", initial: shortTable.length + slots });
    const instance = await WebAssembly.instantiate(loveModule, { ...imports, env: { ...imports.env, table } });

    const added = Object.entries(instance.exports).filter(([name]) => name.startsWith(PREFIX));
    if (added.length === 0) throw new Error("love.wasm was replaced. Run thud/web/add.mjs on this site again.");
    const lua = Object.fromEntries(added.map(([name, value]) => [name.slice(PREFIX.length), value]));

    const block = /** @type {Function} */ (instance.exports.malloc)(dataSize + alignment);
    const env = {
      ...lua,
      memory,
      __memory_base: Math.ceil(block / alignment) * alignment,
      __indirect_function_table: table,
      __table_base: shortTable.length,
      fmod: (/** @type {number} */ x, /** @type {number} */ divisor) => x % divisor,
    };
    const thud = /** @type {Record<string, Function>} */ ((await WebAssembly.instantiate(thudModule, { env })).exports);
    thud.__wasm_apply_data_relocs();
    thud.__wasm_call_ctors();

    // love.js still calls through its own table.
    for (let slot = 0; slot < shortTable.length; slot++) {
      if (table.get(slot) === lua.love_loadlib) table.set(slot, thud.thud_loadlib);
      shortTable.set(slot, table.get(slot));
    }
    return instance;
  }

  /** @param {Error} error */
  function showFailure(error) {
    const notice = document.createElement("p");
    notice.setAttribute("role", "alert");
    notice.style.cssText = "margin: 0; padding: 1em; background: #a00; color: white; font: 1.2em sans-serif";
    notice.textContent = `thud: ${error.message}`;
    document.body.prepend(notice);
    console.error(notice.textContent);
  }

  if (!love) return showFailure(new Error("thud.js must come after the script that defines Module."));

  const compiled = Promise.all([compile("love.wasm"), compile("thud.wasm")]).catch(showFailure);

  /** @type {(imports: any, start: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void) => object} */
  love.instantiateWasm = (imports, start) => {
    compiled.then((modules) => {
      if (modules) link(imports, ...modules).then((instance) => start(instance, modules[0]), showFailure);
    });
    // To love.js, this means that the exports come later.
    return {};
  };
})();
