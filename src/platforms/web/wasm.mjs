// Reads and rewrites the few parts of a WebAssembly binary that linking needs.

const Section = { TYPE: 1, IMPORT: 2, FUNCTION: 3, EXPORT: 7, CODE: 10 };
export const Kind = { FUNCTION: 0, TABLE: 1, MEMORY: 2, GLOBAL: 3 };

const HEADER = Buffer.from("\0asm\x01\0\0\0", "latin1");

/** @typedef {{ module: string, name: string, kind: number, description: Buffer }} Import */
/** @typedef {{ name: string, kind: number, index: number }} Export */

export class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  get isDone() {
    return this.at === this.bytes.length;
  }

  /** @param {number} count */
  take(count) {
    if (this.at + count > this.bytes.length) throw new Error("it is cut short");
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  byte() {
    return this.take(1)[0];
  }

  /** An unsigned LEB128: seven bits in each byte, whose top bit says that more follow. */
  number() {
    const byte = this.byte();
    /** @type {number} */
    const rest = byte < 128 ? 0 : this.number();
    return (byte % 128) + 128 * rest;
  }

  /** Bytes that start with their length. */
  sized() {
    return this.take(this.number());
  }

  /**
   * @template T
   * @param {() => T} readItem
   */
  list(readItem) {
    const items = [];
    for (let count = this.number(); count > 0; count--) items.push(readItem());
    return items;
  }
}

/**
 * @param {number} value
 * @returns {Buffer}
 */
function encodeNumber(value) {
  if (value < 128) return Buffer.of(value);
  return Buffer.concat([Buffer.of(128 + (value % 128)), encodeNumber(Math.floor(value / 128))]);
}

/** @param {Buffer} bytes */
const encodeSized = (bytes) => Buffer.concat([encodeNumber(bytes.length), bytes]);

/** @param {Buffer[][]} items each in pieces */
const encodeList = (items) => Buffer.concat([encodeNumber(items.length), ...items.flat()]);

export class Wasm {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    if (!bytes.subarray(0, HEADER.length).equals(HEADER)) throw new Error("it is not WebAssembly");
    const reader = new Reader(bytes.subarray(HEADER.length));
    /** @type {{ id: number, content: Buffer }[]} */
    this.sections = [];
    while (!reader.isDone) this.sections.push({ id: reader.byte(), content: reader.sized() });
  }

  /** @param {number} id */
  #section(id) {
    const section = this.sections.find((candidate) => candidate.id === id);
    if (!section) throw new Error(`it has no section ${id}`);
    return section;
  }

  /** @returns {Import[]} */
  get imports() {
    const reader = new Reader(this.#section(Section.IMPORT).content);
    return reader.list(() => {
      const module = reader.sized().toString();
      const name = reader.sized().toString();
      const kind = reader.byte();
      const start = reader.at;
      // A type, for all but a memory. Then a global's mutability, or the limits of a table or memory.
      if (kind !== Kind.MEMORY) reader.number();
      if (kind === Kind.GLOBAL) reader.byte();
      if (kind === Kind.TABLE || kind === Kind.MEMORY) {
        const hasMaximum = reader.byte() & 1;
        reader.number();
        if (hasMaximum) reader.number();
      }
      return { module, name, kind, description: reader.bytes.subarray(start, reader.at) };
    });
  }

  set imports(imports) {
    this.#section(Section.IMPORT).content = encodeList(
      imports.map(({ module, name, kind, description }) => [
        encodeSized(Buffer.from(module)),
        encodeSized(Buffer.from(name)),
        Buffer.of(kind),
        description,
      ]),
    );
  }

  /** @returns {Export[]} */
  get exports() {
    const reader = new Reader(this.#section(Section.EXPORT).content);
    return reader.list(() => ({ name: reader.sized().toString(), kind: reader.byte(), index: reader.number() }));
  }

  set exports(exports) {
    this.#section(Section.EXPORT).content = encodeList(
      exports.map(({ name, kind, index }) => [encodeSized(Buffer.from(name)), Buffer.of(kind), encodeNumber(index)]),
    );
  }

  /** The code of each function, by its index. Imported functions come first, and have none. */
  get bodies() {
    const reader = new Reader(this.#section(Section.CODE).content);
    const imported = this.imports.filter(({ kind }) => kind === Kind.FUNCTION).map(() => Buffer.of());
    return [...imported, ...reader.list(() => reader.sized())];
  }

  /** The arguments and results of each function, by its index, as text that is equal for equal ones. */
  get signatures() {
    const reader = new Reader(this.#section(Section.TYPE).content);
    const types = reader.list(() =>
      [reader.take(1), reader.sized(), reader.sized()].map((part) => part.toString("hex")),
    );
    const imported = this.imports.filter(({ kind }) => kind === Kind.FUNCTION);
    const own = new Reader(this.#section(Section.FUNCTION).content);
    const indices = [
      ...imported.map(({ description }) => new Reader(description).number()),
      ...own.list(() => own.number()),
    ];
    return indices.map((index) => types[index].join(" "));
  }

  toBytes() {
    return Buffer.concat([
      HEADER,
      ...this.sections.flatMap(({ id, content }) => [Buffer.of(id), encodeSized(content)]),
    ]);
  }
}
