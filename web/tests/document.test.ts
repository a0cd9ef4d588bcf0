import assert from "node:assert/strict";
import { test } from "node:test";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { Document } from "../src/study/Document";
import { quoted, typedText } from "../src/study/toml";

type Tree = { [key: string]: Tree };
const treeOf = (text: string) => JSON.parse(JSON.stringify(getStaticTOMLValue(parseTOML(text)))) as Tree;

function edited(text: string, change: (document: Document) => void) {
  const document = new Document(text);
  change(document);
  return document.text;
}

test("a value is replaced where it stands, under its author's spelling", () => {
  const document = new Document("[Ancestries.Orc] # mine\nHP  = 3 # low\n", [
    { path: ["ancestries"], typed: "Ancestries" },
    { path: ["ancestries", "orc"], typed: "Orc" },
    { path: ["ancestries", "orc", "health"], typed: "HP" },
  ]);
  document.set(["ancestries", "orc", "health"], "4");
  document.set(["ancestries", "orc", "tier"], "1");
  assert.equal(document.text, "[Ancestries.Orc] # mine\nHP  = 4 # low\ntier = 1\n");
});

test("a new row is written as its fellows are", () => {
  const add = (text: string) => edited(text, (document) => document.set(["units", "x y"], [["av", "1"]]));
  assert.equal(add("[units]\na = {}\n\n[rules]\n"), '[units]\na = {}\n"x y" = { av = 1 }\n\n[rules]\n');
  assert.equal(add("[units.a]\n\n[rules]\n"), '[units.a]\n\n[units."x y"]\nav = 1\n\n[rules]\n');
  assert.equal(add("units.a = {}\n"), 'units.a = {}\nunits."x y" = { av = 1 }\n');
  assert.equal(add(""), '[units."x y"]\nav = 1\n');
});

test("a table of one match-up goes before the next match-up", () => {
  const text = edited("[[matchups]]\na = 1\n\n[[matchups]]\na = 2\n", (document) =>
    document.set(["matchups", "0", "position", "round"], "3"),
  );
  assert.equal(text, "[[matchups]]\na = 1\n\n[matchups.position]\nround = 3\n\n[[matchups]]\na = 2\n");
});

test("a unit stays when its last dotted key goes", () => {
  assert.deepEqual(treeOf(edited("[units]\nguard.av = 1\n", (document) => document.remove(["units", "guard", "av"]))), {
    units: { guard: {} },
  });
});

test("comments outlive the changes to a list", () => {
  const text = "list = [\n  { x = 1 }, # one\n  { x = 2 }, # two\n]\n";
  assert.match(
    edited(text, (document) => document.remove(["list", "0"])),
    /\{ x = 2 \}, # two\n/,
  );
  assert.equal(
    edited(text, (document) => document.set(["list"], "[]")),
    "list = [] # one # two\n",
  );
});

test("what is typed is a number only if it plainly is one", () => {
  assert.deepEqual(["-2.5", "007", "1e6", "45%", "9".repeat(20)].map(typedText), [
    "-2.5",
    '"007"',
    '"1e6"',
    '"45%"',
    `"${"9".repeat(20)}"`,
  ]);
  const name = 'a"\\\n\x7f\x00 é';
  assert.equal(treeOf(`x = ${quoted(name)}`).x, name);
});

const styles = [
  '# top\n\nseed = 1 # one\n\n[units.a] # first\nx = 1\n\n[units."b c"]\nx = 2\ny = 3\n\n[[list]]\nx = 1\n[list.inner]\nx = 2\n\n[[list]]\nx = 3\n',
  '[units]\na = { x = 1 }\n"b c" = {x = 2, inner.y = 3}\n[[list]]\ninner = { x = 2 }\n',
  'units.a.x = 1\nunits."b c".inner.x = 2\nlist = [{ x = 1 }, { inner = { y = 2 } },]',
  'units = { a = {}, "b c".x = 2 }\r\nlist = []\r\n',
  "[units]\na.x = 1\n[units.a.inner]\ny = 1\n[other.deep.er]\n",
  "",
];

test("random edits change a text as they change its tree", () => {
  let seed = 1;
  const pick = <Item>(items: Item[]) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  for (let run = 0; run < 1500; ++run) {
    const document = new Document(pick(styles));
    const tree = treeOf(document.text);
    for (let step = 0; step < 6; ++step) {
      const items = Object.keys(tree.list ?? []).map((item) => ["list", item]);
      const row = pick([["units", "a"], ["units", "b c"], ["units", "new"], ["other", "deep"], ...items]);
      const path = pick([["seed"], [...row, "x"], [...row, "y"], [...row, "inner", "x"], [...row, "inner", "y"]]);
      const parentOf = (keys: string[]) => keys.slice(0, -1).reduce((table, key) => (table[key] ??= {}), tree);
      const before = document.text;
      const action = pick(["set", "set", "set a table", "remove", "remove a row", "rename", "append"]);
      if (action === "set") {
        document.set(path, String(step));
        Object.assign(parentOf(path), { [path.at(-1)!]: step });
      } else if (action === "set a table") {
        document.set([...row, "inner"], [["x", "7"]]);
        Object.assign(parentOf([...row, "inner"]), { inner: { x: 7 } });
      } else if (action === "remove" && document.has(path)) {
        document.remove(path);
        Reflect.deleteProperty(parentOf(path), path.at(-1)!);
      } else if (action === "remove a row" && document.has(row) && Object.keys(parentOf(row)).length > 1) {
        document.remove(row);
        if (row[0] === "list") (tree.list as unknown as Tree[]).splice(Number(row[1]), 1);
        else Reflect.deleteProperty(parentOf(row), row[1]);
      } else if (action === "rename" && document.has(["units", "a"]) && !document.has(["units", "new"])) {
        document.rename(["units"], new Map([["a", "new"]]));
        tree.units.new = tree.units.a;
        Reflect.deleteProperty(tree.units, "a");
      } else if (action === "append") {
        document.append(["list"], [["x", "9"]]);
        Object.assign(tree, { list: [...Object.values(tree.list ?? []), { x: 9 }] });
      }
      assert.deepEqual(
        treeOf(document.text),
        tree,
        `${action} ${path.join(".")} of\n${before}\ngave\n${document.text}`,
      );
    }
  }
});
