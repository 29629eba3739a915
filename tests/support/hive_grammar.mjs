// Usage: hive_grammar.mjs NODE_MODULES, with a JSON list of statements on stdin.
// Parses each with dt-sql-parser's HiveQL grammar.
import { readFileSync } from "node:fs";
import { register } from "node:module";
import { pathToFileURL } from "node:url";

// The package is built for bundlers, so its imports have no extensions.
register("data:text/javascript," + encodeURIComponent(`
  export async function resolve(name, context, next) {
    for (const end of ["", ".js"]) try { return await next(name + end, context); } catch {}
    return next(name + "/index.js", context);
  }`));
const { HiveSQL } = await import(pathToFileURL(process.argv[2] + "/dt-sql-parser/dist/parser/hive/index.js"));
let accepted = 0;
for (const sql of JSON.parse(readFileSync(0, "utf8"))) {
  const [error] = new HiveSQL().validate(sql + ";");
  if (error) console.error(`${sql.split("\n")[error.startLine - 1]}\n  ${error.message.slice(0, 200)}`);
  else accepted++;
}
console.log(`${accepted} accepted`);
