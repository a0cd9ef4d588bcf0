import assert from "node:assert/strict";
import { test } from "node:test";
import { includesOf } from "../src/study/includes";

const includesIn = (text: string) => includesOf({ name: "lists/war.toml", text });

test("includes are read as TOML has them, from the file's own folder", () => {
  assert.deepEqual(includesIn('include = "red.csv"'), ["lists/red.csv"]);
  assert.deepEqual(includesIn("\uFEFF'Include' = ['a\\b.csv', \"/\\u00e9.csv\"]\r\n"), ["lists/a\\b.csv", "/é.csv"]);
  assert.deepEqual(includesIn('INCLUDE = [\n  "a [1].csv", # "no.csv"]\n  "b.csv",\n]\n'), [
    "lists/a [1].csv",
    "lists/b.csv",
  ]);
  assert.deepEqual(includesIn('pairs = [\n  ["a", "b"],\n]\ninclude = "red.csv"\n'), ["lists/red.csv"]);
});

test("a comment, a value or a table's key includes nothing", () => {
  for (const text of ["", '# include = "a"', "x = 'include = \"a\"'", '[units]\ninclude = "a"', "include = [1]"])
    assert.deepEqual(includesIn(text), [], text);
});

test("errors elsewhere hide no include", () => {
  assert.deepEqual(includesIn('seed = = 1\ninclude = ["red.csv"]\nx = "\n[units\n'), ["lists/red.csv"]);
  assert.deepEqual(includesIn(`include = ["red.csv"\n${"[units]\n".repeat(10_000)}`), []);
});
