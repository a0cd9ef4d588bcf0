// The pages use nothing that the manual's oldest browsers lack, by MDN's records.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import type TypeScript from "typescript";

interface Support {
  version_added: string | false;
  version_removed?: string;
  alternative_name?: string;
  flags?: unknown;
}
type Feature = { [name: string]: Feature | undefined } & {
  __compat?: { support: Record<string, Support | Support[]> };
};
type Use = [name: string, feature: Feature | undefined];

// This runs from build-app/tests. Both libraries are too large to bundle, and TypeScript needs the files beside it.
const root = join(__dirname, "../..");
const modules = join(root, "build-app/bundler/node_modules");
const library = createRequire(`${modules}/`);
const ts = library("typescript") as typeof TypeScript;
const { api, css, javascript } = library("@mdn/browser-compat-data") as Record<string, Feature>;

const read = (path: string) => readFileSync(join(root, path), "utf8");
const promised = [...read("docs/app.md").matchAll(/(Chrome|Firefox|Safari) (\d+(?:\.\d+)?)/g)].map(
  ([, name, version]) => [name, version],
);

/** Those of the promised browsers that lack it. A prefix will do, since the bundler adds those. */
function lacking(feature: Feature | undefined): string[] {
  return promised
    .filter(([browser, oldest]) => {
      const records = [feature?.__compat?.support[browser.toLowerCase()] ?? []].flat();
      const isReached = (version: string) => parseFloat(version.replace("≤", "")) <= Number(oldest);
      const has = ({ version_added: since, version_removed: until, alternative_name: alias, flags }: Support) =>
        since && !alias && !flags && isReached(since) && !(until && isReached(until));
      return records.length > 0 && !records.some(has);
    })
    .map(([browser]) => browser);
}

const tooNew = (uses: Use[]) => [
  ...new Set(uses.filter(([, feature]) => lacking(feature).length > 0).map(([name]) => name)),
];

function usesInStyle(text: string): Use[] {
  const plain = text.replace(/\/\*.*?\*\//gs, "").replace(/@supports.*?\n}/gs, "");
  const named = (pattern: RegExp, group: Feature | undefined) =>
    [...plain.matchAll(pattern)].map(([whole, name]): Use => [whole, group?.[name]]);
  const declared = [...plain.matchAll(/[{;]\s*([a-z-]+):\s([^;]+)/g)].flatMap(
    ([, property, value]) =>
      [
        [property, css.properties?.[property]],
        ...value.split(/[^a-z-]+/).map((word) => [`${property}: ${word}`, css.properties?.[property]?.[word]]),
      ] as Use[],
  );
  const functions = Object.assign({}, css.types, css.types?.color, css.types?.gradient) as Feature;
  return [
    ...named(/:([a-z-]+)/g, css.selectors),
    ...named(/@([a-z-]+)/g, css["at-rules"]),
    ...named(/([a-z-]+)\(/g, functions),
    ...declared,
  ];
}

function usesInScripts(): Use[] {
  const { config } = ts.readConfigFile(join(root, "web/tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(
    { ...config, include: ["src"] },
    ts.sys,
    join(root, "web"),
  );
  const program = ts.createProgram(fileNames, {
    ...options,
    types: [],
    paths: { "*": [`${modules}/@types/*`, `${modules}/*`] },
  });
  const checker = program.getTypeChecker();
  const uses: Use[] = [];
  const visit = (node: TypeScript.Node) => {
    const declaration = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node)?.valueDeclaration : undefined;
    if (declaration && program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
      const holder = ts.findAncestor(declaration.parent, (above) => "name" in above && above.name !== undefined);
      const owner = (holder as TypeScript.NamedDeclaration | undefined)?.name
        ?.getText()
        .replace(/^Readonly|Constructor$/g, "");
      const [all, name] = [{ ...api, ...javascript.builtins }, node.getText()];
      uses.push(
        owner
          ? [`${owner}.${name}`, all[owner]?.[name] ?? all[owner]?.[`${name}_static`]]
          : [name, all[name] ?? api.Window?.[name]],
      );
    }
    ts.forEachChild(node, visit);
  };
  for (const file of fileNames) visit(program.getSourceFile(file) as TypeScript.Node);
  return uses;
}

test("what is too new is found", () => {
  assert.deepEqual(tooNew(usesInStyle("p:has(a) { grid-template-columns: subgrid; }")), [
    ":has",
    "grid-template-columns: subgrid",
  ]);
  assert.deepEqual(lacking(javascript.builtins?.Object?.groupBy), ["Chrome", "Safari"]);
});

test("the styles are old enough", () => {
  const styles = readdirSync(join(root, "web/src/style")).map((file) => read(`web/src/style/${file}`));
  // These tidy what is printed. A page works without them.
  assert.deepEqual(tooNew(styles.flatMap(usesInStyle)), ["break-after: avoid", "print-color-adjust: exact"]);
});

test("the scripts are old enough", () => {
  const uses = usesInScripts();
  assert.ok(uses.some(([name, feature]) => name === "Array.toSpliced" && feature));
  assert.deepEqual(tooNew(uses), []);
});
