// Finds Lua's C interface in love.wasm, which has no names and exports none of it.
//
// The functions lie in the order of Lua's sources, at fixed distances from lua_gettop. A place is accepted only if the
// code of every one of them, taken together, has the known fingerprint. So thud links rightly or not at all.
import { createHash } from "node:crypto";
import { Reader } from "./wasm.mjs";

export const KNOWN_VERSIONS = "love.js 11.4.1 and 11.3.1";

/**
 * All their builds have this one, which shows that each distance leads to the same function in all of them. After a
 * change to DISTANCES, a refusal gives the new one.
 */
const FINGERPRINT = "6f5f88386196679dd85e57a19519350947165df718150551cf105bf4a83d2cce";

/** The code of lua_gettop, which names no address and no other function. */
const GETTOP = Buffer.from("002000280208200028020c6b4104750b", "hex");

/** Each function's index, less that of lua_gettop. Those named love_ are not as in Lua's headers: see host.c. */
// prettier-ignore
const DISTANCES = {
  lua_newthread: -1, lua_gettop: 0, lua_settop: 1, lua_remove: 2, lua_insert: 3, lua_replace: 4, lua_pushvalue: 5,
  lua_type: 6, love_typename: 7, lua_iscfunction: 8, lua_isnumber: 9, lua_isstring: 10, lua_rawequal: 11,
  lua_lessthan: 12, lua_tonumber: 13, lua_tointeger: 14, lua_toboolean: 15, lua_tolstring: 16, lua_objlen: 17,
  lua_touserdata: 19, lua_tothread: 20, lua_topointer: 21, lua_pushnil: 22, lua_pushnumber: 23, lua_pushinteger: 24,
  lua_pushlstring: 25, lua_pushstring: 26, love_pushvfstring: 27, lua_pushfstring: 28, lua_pushcclosure: 29,
  lua_pushboolean: 30, lua_pushlightuserdata: 31, lua_pushthread: 32, lua_gettable: 33, lua_getfield: 34,
  lua_rawget: 35, lua_rawgeti: 36, lua_createtable: 37, lua_getmetatable: 38, lua_getfenv: 39, lua_settable: 40,
  lua_setfield: 41, lua_rawset: 42, lua_rawseti: 43, lua_setmetatable: 44, lua_setfenv: 45, lua_call: 46, lua_pcall: 47,
  lua_gc: 51, lua_error: 52, lua_next: 53, lua_concat: 54, lua_newuserdata: 55, luaL_argerror: 58, luaL_error: 59,
  luaL_where: 60, luaL_checklstring: 62, luaL_optlstring: 63, luaL_checkstack: 66, luaL_checktype: 67,
  luaL_checkany: 68, luaL_checknumber: 69, luaL_optnumber: 70, luaL_checkinteger: 71, luaL_optinteger: 72,
  luaL_getmetafield: 73, love_alloc: 92, lua_getstack: 95, lua_getinfo: 98, love_loadlib: 274,
};

/** Constants below this are sizes and offsets in structs. Larger ones may be addresses. */
const SMALL = 64;

/**
 * Reads the operands of one instruction, and returns those that stay the same when LÖVE is linked anew: not addresses,
 * nor the indices of functions and types.
 * @param {number} opcode
 * @param {Reader} reader
 * @returns {number[]}
 */
function readStableOperands(opcode, reader) {
  /** @type {(low: number, high: number) => boolean} */
  const isIn = (low, high) => opcode >= low && opcode <= high;
  const small = () => Math.min(reader.number(), SMALL);

  if (opcode === 0x0e) return [...reader.list(() => reader.number()), reader.number()]; // br_table
  if (opcode === 0x10) return [reader.number()].slice(1); // call
  if (opcode === 0x11) return [reader.number(), reader.number()].slice(1); // call_indirect
  if (isIn(0x28, 0x3e)) return [reader.number(), small()]; // load, store
  if (opcode === 0x41) return [small()]; // i32.const
  if (opcode === 0x43) return [...reader.take(4)]; // f32.const
  if (opcode === 0x44) return [...reader.take(8)]; // f64.const
  // Blocks, branches, variables, the memory's size and i64.const.
  if (isIn(0x02, 0x04) || isIn(0x0c, 0x0d) || isIn(0x20, 0x24) || isIn(0x3f, 0x42)) return [reader.number()];
  return [];
}

/** @param {Buffer} body */
function stableCode(body) {
  const reader = new Reader(body);
  const code = reader.list(() => [reader.number(), reader.byte()]); // its local variables
  while (!reader.isDone) {
    const opcode = reader.byte();
    code.push([opcode, ...readStableOperands(opcode, reader)]);
  }
  return code;
}

/**
 * @param {Buffer[]} bodies
 * @param {number} gettop the index that is taken for lua_gettop's
 */
function fingerprint(bodies, gettop) {
  try {
    const code = Object.values(DISTANCES).map((distance) => stableCode(bodies[gettop + distance]));
    return createHash("sha256").update(JSON.stringify(code)).digest("hex");
  } catch {
    // Other code has instructions that Lua's does not, and is misread.
    return "unreadable";
  }
}

/**
 * @param {import("./wasm.mjs").Wasm} love
 * @returns {Map<string, number>} the index of each function
 */
export function findLua({ bodies }) {
  const candidates = [...bodies.keys()].filter((index) => bodies[index].equals(GETTOP));
  const found = candidates.map((index) => fingerprint(bodies, index));
  const known = candidates.filter((_, i) => found[i] === FINGERPRINT);
  if (known.length !== 1) throw new Error(`its Lua is another build (fingerprint: ${found.join(", ") || "none"})`);
  return new Map(Object.entries(DISTANCES).map(([name, distance]) => [name, known[0] + distance]));
}
