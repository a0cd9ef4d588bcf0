// Makes a page that is one file:
//   bundle.mjs page WEB OUTPUT             report.html's template, with {{answer}} in it
//   bundle.mjs app WEB OUTPUT ENGINE       the app, with engine.js, engine.wasm and notices.txt from that folder,
//                                          and its service worker beside it
// It takes its libraries from the node_modules beside itself.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [kind = "", web = "", output = "", engine = ""] = process.argv
  .slice(2)
  .map((word, i) => (i === 0 ? word : resolve(word)));
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

/** The folder of each package that has given a bundle any code. */
const shipped = new Set<string>();

function bundle(entry: string): { script: string; style: string } {
  const { outputFiles = [], metafile } = buildSync({
    entryPoints: [join(web, "src", entry)],
    nodePaths: [join(dirname(fileURLToPath(import.meta.url)), "node_modules")],
    alias: engine === "" ? {} : { engine: join(engine, "engine.js") },
    loader: { ".toml": "text" },
    target: ["chrome111", "firefox119", "safari16.4"],
    outdir: "unused",
    bundle: true,
    minify: true,
    legalComments: "none",
    write: false,
    metafile: true,
  });
  for (const [input, { bytesInOutput }] of Object.values(metafile?.outputs ?? {}).flatMap((file) =>
    Object.entries(file.inputs),
  )) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder !== undefined && bytesInOutput > 0) shipped.add(resolve(folder));
  }
  const textOf = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  // Within a script element, this would begin a comment of HTML's.
  return { script: textOf(".js").replaceAll("<!--", "\\x3C!--"), style: textOf(".css") };
}

function noticeOf(folder: string): string {
  const { name, version } = JSON.parse(read(folder, "package.json")) as { name: string; version: string };
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (licence === undefined) throw new Error(`${name} has no licence file`);
  return `==== ${name} ${version} ====\n\n${read(folder, licence).trim()}\n\n`;
}

const dataElement = (id: string, text: string) => `<script id="${id}" type="text/plain">${text}</script>`;

const isApp = kind === "app";
const { script, style } = bundle(isApp ? "app.tsx" : "page.tsx");
const data = isApp
  ? [
      dataElement("worker", bundle("engine/worker.ts").script),
      dataElement("engine", gzipSync(readFileSync(join(engine, "engine.wasm")), { level: 9 }).toString("base64")),
    ]
  : [dataElement("answer", "{{answer}}")];
const libraries = [...shipped].sort().map(noticeOf).join("");
const notices = `==== sandtable ====\n\n${read(web, "../LICENSE")}\n${isApp ? read(engine, "notices.txt") : ""}${libraries}`;

// Only the page's own script runs, and it can reach no network.
const hash = createHash("sha256").update(script).digest("base64");
const scripts = `script-src 'sha256-${hash}'${isApp ? " 'wasm-unsafe-eval'; worker-src blob: 'self'" : ""}`;
const parts = new Map([
  [
    "policy",
    `default-src 'none'; ${scripts}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`,
  ],
  ["head", `<style>${style}</style>`],
  [
    "body",
    [
      ...data,
      dataElement("notices", JSON.stringify(notices).replaceAll("<", "\\u003c")),
      `<script>${script}</script>`,
    ].join("\n"),
  ],
]);
writeFileSync(
  output,
  read(web, "src/shell.html").replace(/{{(\w+)}}/g, (_, name: string) => parts.get(name) ?? ""),
);
if (isApp) writeFileSync(join(dirname(output), "sandtable-offline.js"), bundle("shell/serviceWorker.ts").script);
writeFileSync(join(dirname(fileURLToPath(import.meta.url)), `${kind}-notices.txt`), libraries);
