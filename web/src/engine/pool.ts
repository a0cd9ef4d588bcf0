// The engine's workers. Each call has one to itself, so that a quick one never waits for a long one.
import { beginWork } from "./activity";
import { type AnyFile, type Calls, type Failure, failureOf, type FromWorker, type ToWorker } from "./protocol";

const mostIdle = 4;
/** A cancelled call that ends by itself within this many milliseconds leaves a warm worker. */
const grace = 300;

const embedded = (id: string) => document.getElementById(id)?.textContent ?? "";

async function compile(): Promise<WebAssembly.Module> {
  const base64 = atob(embedded("engine"));
  const packed = new Uint8Array(base64.length);
  for (let i = 0; i < packed.length; ++i) packed[i] = base64.charCodeAt(i);
  return WebAssembly.compile(
    await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
}

/** It fails in a browser that is too old. */
const compiled = compile();
const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
const idle: Worker[] = [];

function takeWorker(module: WebAssembly.Module): Worker {
  const warm = idle.pop();
  if (warm) return warm;
  const worker = new Worker(script);
  worker.postMessage({ module } satisfies ToWorker);
  return worker;
}

export interface Watcher {
  signal?: AbortSignal;
  onCommand?: (line: string) => void;
  onProgress?: (share: number) => void;
  onFind?: (text: string) => void;
}

/** A call that is cancelled never settles. */
export async function call<Name extends keyof Calls>(
  name: Name,
  message: Calls[Name][0],
  files: readonly AnyFile[],
  watcher: Watcher = {},
): Promise<Calls[Name][1] | Failure> {
  const { signal, onCommand, onProgress, onFind } = watcher;
  const module = await compiled;
  return new Promise<Calls[Name][1] | Failure>((resolve) => {
    if (signal?.aborted) return;
    const worker = takeWorker(module);
    const endWork = beginWork();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onAbort = () => {
      endWork();
      timer = setTimeout(() => worker.terminate(), grace);
    };
    const finish = (reply: object, mustEnd: boolean) => {
      endWork();
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      if (mustEnd || idle.length >= mostIdle) worker.terminate();
      else idle.push(worker);
      if (!signal?.aborted) resolve(reply as Calls[Name][1]);
    };
    signal?.addEventListener("abort", onAbort);
    worker.onerror = worker.onmessageerror = (event: Event) => {
      finish(
        failureOf(`the engine failed: ${event instanceof ErrorEvent ? event.message : "its worker does not answer"}`),
        true,
      );
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("reply" in data) finish(data.reply, data.mustEnd);
      if (signal?.aborted) return;
      if ("command" in data) onCommand?.(data.command);
      if ("find" in data) onFind?.(data.find);
      if ("progress" in data) onProgress?.(data.progress);
    };
    worker.postMessage({ call: name, message, files } satisfies ToWorker);
  }).catch((error: unknown) => failureOf(`the engine failed: ${String(error)}`));
}
