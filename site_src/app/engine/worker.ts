/** The worker that runs Python. It holds nothing that matters, so it can be replaced at any time. */

import type { PyodideAPI } from "pyodide";
import { useAssets } from "./assets";
import { createHost, isOutOfMemory, withNulls } from "./host";
import { startInterpreter } from "./interpreter";
import {
  failure,
  type Problem,
  ProblemError,
  phrase,
  problemOf,
  technicalDetail,
  tooLarge,
} from "./outcomes";
import { Outputs } from "./outputs";
import type { EngineFile, FromWorker, ToWorker } from "./protocol";
import { silenceConsole } from "./silence";

const MILLISECONDS_BETWEEN_REPORTS = 150;

const outputs = new Outputs((bundle) => send({ type: "files", bundle }));
const mounted = new Set<string>();
let pyodide: PyodideAPI;
let entry: { handle(request: string): Promise<unknown>; tidy(): void; forget_documents(): void };
let lastReport = 0;

silenceConsole();

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.type === "release") release(data.ids);
    else if (data.type === "start") send(await start(data));
    else {
      const ending = await answer(data);
      send(ending);
      if (ending.type === "answer") entry.tidy();
    }
  } catch (error) {
    const problem = data.type === "start" ? startFailure(error) : crash(error);
    send({ type: "problem", problem, heapBytes: null });
  }
});

async function start({ root, runtime, isIos }: ToWorker & { type: "start" }): Promise<FromWorker> {
  // The build makes Pyodide look here: garbage-collected WebAssembly crashes the tab on iOS 18.
  Object.assign(globalThis, { avoidsWasmGc: isIos });
  useAssets(root, runtime);
  pyodide = await startInterpreter(runtime.python.startup, report);
  const module = pyodide.pyimport("lembar.hosts.browser.entry");
  module.start(createHost(pyodide, runtime.python.lazy, outputs, report));
  entry = module;
  // Pyodide reports some crashes here alone, and leaves the call waiting.
  internals()._api.on_fatal = (error) => {
    send({ type: "problem", problem: crash(error), heapBytes: null });
  };
  return { type: "answer", value: null, heapBytes: heapBytes() };
}

async function answer({ call, translations }: ToWorker & { type: "call" }): Promise<FromWorker> {
  const request = { ...call, files: call.files.map(mount), translations };
  const json = JSON.stringify(request, (_key, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  const { value, problem, exhausted } = withNulls(await entry.handle(json)) as {
    value?: unknown;
    problem?: Problem;
    exhausted?: boolean;
  };
  outputs.endCall();
  if (problem) return { type: "problem", problem, heapBytes: exhausted ? null : heapBytes() };
  return { type: "answer", value, heapBytes: heapBytes() };
}

/** Python reads a mounted Blob in place, with no copy in its heap. */
function mount({ id, name, agentName, kind, password, pageCount, blob }: EngineFile) {
  if (!mounted.has(id)) {
    pyodide.FS.mkdirTree(folderOf(id));
    const blobs = [{ name: "data", data: blob }];
    pyodide.FS.mount(internals().FS.filesystems.WORKERFS, { blobs }, folderOf(id));
    mounted.add(id);
  }
  const path = `${folderOf(id)}/data`;
  return { id, name, agent_name: agentName, kind, password, page_count: pageCount, path };
}

function release(ids: string[]): void {
  const known = ids.filter((id) => mounted.delete(id));
  if (known.length) entry.forget_documents();
  for (const id of known) pyodide.FS.unmount(folderOf(id));
}

function folderOf(id: string): string {
  return `/files/${id}`;
}

function report(done: number, total: number): void {
  if (performance.now() - lastReport < MILLISECONDS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  send({ type: "progress", progress: { done, total } });
}

function send(message: FromWorker): void {
  postMessage(message);
}

function heapBytes(): number {
  return internals()._module.HEAPU8.length;
}

function internals() {
  return pyodide as unknown as {
    _api: { on_fatal: (error: unknown) => void };
    _module: { HEAPU8: Uint8Array };
    FS: { filesystems: { WORKERFS: Parameters<PyodideAPI["FS"]["mount"]>[0] } };
  };
}

function startFailure(error: unknown): Problem {
  const message =
    error instanceof ProblemError
      ? phrase("The PDF engine could not be downloaded. Check the connection and try again.")
      : phrase(
          "The PDF engine could not start. Close some tabs or update the browser, and try again.",
        );
  const detail = error instanceof ProblemError ? null : technicalDetail(error);
  return { ...failure("engine_unavailable", message).problem, detail };
}

function crash(error: unknown): Problem {
  if (isOutOfMemory(error)) {
    return tooLarge(
      phrase("The browser ran out of memory. Your files are still here: try fewer at a time."),
    ).problem;
  }
  if (/NotReadableError|NotFoundError/.test(String(error))) {
    return failure(
      "damaged_file",
      phrase("A file was changed or moved after it was picked. Remove it and pick it again."),
    ).problem;
  }
  return problemOf(error);
}
