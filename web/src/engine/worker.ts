// Runs the engine, one call at a time. The page cancels a call by ending its worker.
import createEngine, { type Engine } from "engine";
import {
  type AnyFile,
  failureOf,
  type FromWorker,
  reasonOf,
  type ReportPart,
  type Sheet,
  type ToWorker,
} from "./protocol";
import { sheetsOf } from "./workbook";

const mostReportBytes = 2 ** 30;
/** The rest go into blobs, which the browser may keep on disk, but which take a millisecond each to make. */
const mostPlainBytes = 2 ** 20;
/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const mostIdleBytes = 2 ** 28;
const progressEvery = 100;

const tell = (message: FromWorker) => postMessage(message);
const encoder = new TextEncoder();
const bytesOf = (file: AnyFile) => ("bytes" in file ? file.bytes : encoder.encode(file.text));

class TooLarge extends Error {}

let hear: (channel: string, bytes: Uint8Array<ArrayBuffer>) => void;
let started: Promise<{ engine: Engine; emit: number }>;

async function start(module: WebAssembly.Module) {
  // Emscripten's hook has no way to tell of a failure, and its own promise then never settles.
  const engine = await new Promise<Engine>((resolve, reject) => {
    createEngine({
      instantiateWasm: (imports, ready) => {
        WebAssembly.instantiate(module, imports).then(ready).catch(reject);
      },
    }).then(resolve, reject);
  });
  const emit = engine.addFunction(
    (channel, text, size) => hear(engine.UTF8ToString(channel), engine.HEAPU8.slice(text, text + size)),
    "viii",
  );
  return { engine, emit };
}

function copyIn(engine: Engine, parts: Uint8Array[]): number {
  const address = engine._malloc(parts.reduce((size, part) => size + part.length, 1));
  if (address === 0) throw new TooLarge();
  engine.HEAPU8[
    parts.reduce((at, part) => {
      engine.HEAPU8.set(part, at);
      return at + part.length;
    }, address)
  ] = 0;
  return address;
}

function serve(engine: Engine, emit: number, message: object, files: readonly AnyFile[]): object {
  const reports = new Map<string, ReportPart[]>();
  let [reportBytes, toldAt, reply] = [0, 0, {}];
  hear = (channel, bytes) => {
    const text = () => new TextDecoder().decode(bytes);
    if (channel === "command") tell({ command: text() });
    if (channel === "find") tell({ find: text() });
    if (channel === "reply") reply = JSON.parse(text()) as object;
    if (channel === "progress" && performance.now() - toldAt > progressEvery) {
      toldAt = performance.now();
      tell({ progress: Number(text()) });
    }
    if (channel.startsWith("rows ")) {
      if ((reportBytes += bytes.length) > mostReportBytes) throw new TooLarge();
      const name = `${channel.slice("rows ".length)}.csv`;
      reports.set(name, [...(reports.get(name) ?? []), reportBytes > mostPlainBytes ? new Blob([bytes]) : bytes]);
    }
  };
  const contents = files.map(bytesOf);
  const sizes = files.map(({ name }, i) => ({ name, size: contents[i]?.length }));
  const addresses = [
    copyIn(engine, [encoder.encode(JSON.stringify({ ...message, files: sizes }))]),
    copyIn(engine, contents),
  ] as const;
  engine._sandtable_serve(...addresses, emit);
  for (const address of addresses) engine._free(address);
  return { ...reply, reports: [...reports] };
}

async function answer(data: ToWorker) {
  if ("module" in data) {
    started = start(data.module);
    return;
  }
  const [first] = data.files;
  try {
    const { engine, emit } = await started;
    const rowsOf = (file: AnyFile) =>
      (serve(engine, emit, { call: "open", file: file.name }, [file]) as { sheet?: Sheet }).sheet?.rows;
    const reply =
      data.call === "workbook" && first
        ? await sheetsOf(first.name, bytesOf(first), rowsOf)
        : serve(engine, emit, { ...data.message, call: data.call }, data.files);
    tell({ reply, mustEnd: engine.HEAPU8.length > mostIdleBytes });
  } catch (error) {
    const why = reasonOf(error);
    const reply =
      error instanceof TooLarge || error instanceof RangeError
        ? { isTooLarge: true }
        : failureOf(
            data.call === "workbook"
              ? `${first?.name ?? ""} cannot be read as an .xlsx workbook (${why}); save its sheet as "CSV UTF-8"`
              : `the engine failed: ${why}`,
          );
    tell({ reply, mustEnd: true });
  }
}

addEventListener("message", (event: MessageEvent<ToWorker>) => {
  void answer(event.data);
});
