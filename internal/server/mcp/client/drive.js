// Drives every tool with the official client: node drive.js COMMAND DIR, where DIR holds a copy of examples/java.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, dir] = process.argv.slice(2);
const client = new Client({ name: "drive", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp", dir] }));

const { tools } = await client.listTools();
const uncalled = new Set(tools.map((tool) => tool.name));
assert.deepEqual(
  tools.filter((tool) => !tool.annotations?.readOnlyHint).map((tool) => tool.name),
  ["fix", "move", "rename"],
);

/**
 * Calls a tool, and checks its answer.
 * @param {string} name
 * @param {Record<string, unknown>} args
 * @param {RegExp} wanted
 * @param {boolean} [isError]
 */
async function expect(name, args, wanted, isError = false) {
  const result = await client.callTool({ name, arguments: args });
  const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  assert.match(text, wanted);
  assert.equal(result.isError ?? false, isError, text);
  uncalled.delete(name);
}

await expect("check", {}, /^0 errors and 0 warnings in 4 files$/);
await expect("find", { pattern: "tot" }, /shop\/Cart.java:20:17: public long total\(\) {2}\[shop.Cart#total\(\)\]/);
await expect("outline", { path: "shop/Cart.java" }, /\n20-22 +public long total\(\)/);
await expect("show", { target: "Item" }, /Direct subtypes\n {2}shop.Item\$Book/);
await expect("definition", { target: "shop/Main.java:9:total" }, /\n21\t +return items/);
await expect("references", { target: "Item.price" }, /shop\/Cart.java:21:54: return .* {2}\[in Cart.total\]/);
await expect("implementations", { target: "Item.price" }, /shop.Item\$Fruit#price/);
await expect("callers", { target: "Item.price", depth: 2 }, /\n {2}shop.Main#main.*\n {2}\| shop\/Main.java:9:/);
await expect("impact", { target: "Item.price" }, /shop.Cart#total\(\) {2}\(through Item.price\)/);
await expect("references", { target: "Cart.add" }, /choose one:\nshop.Cart#add\(shop.Item\)/, true);
await expect("references", {}, /target/, true);

const cart = join(dir, "shop", "Cart.java");
const original = readFileSync(cart, "utf8");
await expect("rename", { target: "Cart.total", name: "sum" }, /\n\+ +public long sum\(\)/);
assert.equal(readFileSync(cart, "utf8"), original);
await expect("rename", { target: "Cart.total", name: "class", write: true }, /^refused/, true);
await expect("rename", { target: "Cart.total", name: "sum", write: true }, /^changed 2 files/);
await expect("references", { target: "Cart.sum" }, /^1 use of/);

writeFileSync(cart, readFileSync(cart, "utf8").replace("import java.util.ArrayList;", ""));
await expect("check", {}, /^1 error .*\nshop\/Cart.java:8:/);
await expect("fix", { write: true }, /^changed 1 file/);
await expect("move", { target: "Main", package: "app", write: true }, /shop\/Main.java -> app\/Main.java/);
await expect("check", {}, /^0 errors and 0 warnings in 4 files$/);

assert.deepEqual([...uncalled], []);
await client.close();
