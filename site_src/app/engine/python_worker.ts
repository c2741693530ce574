/** The page's handle on one Python worker: calls run one at a time, in order. */

import { signal } from "@preact/signals";
import { assetUrl } from "./assets";
import { startBlobWorker } from "./blob_worker";
import { manifest, siteRoot } from "./catalogue";
import { diagnosed } from "./deployment";
import { type Translations, translations } from "./i18n";
import { failure, type Problem, ProblemError, type Progress, phrase, problemOf } from "./outcomes";
import { filesIn } from "./outputs";
import type { Answer, Call, FromWorker, ToWorker } from "./protocol";

export interface EngineStatus {
  state: "idle" | "starting" | "ready" | "failed";
  /** Of the download, in bytes. */
  progress: Progress;
  problem: Problem | null;
}

export interface CallSettings {
  signal?: AbortSignal;
  /** Aborting stops Python at once, by replacing the worker. Otherwise the call is left to end. */
  interruptible?: boolean;
  /** More of its job follows, which must not wait for a new worker. Call `trim` after the last. */
  keepsHeap?: boolean;
  onProgress?: (progress: Progress) => void;
  /** Hears the answer even if the call has been aborted meanwhile. */
  onAnswer?: (value: unknown) => void;
}

type Ending = Exclude<FromWorker, { type: "progress" | "files" }> & { blobs: Blob[] };

/** An idle worker collects no garbage, so it keeps every Blob alive that it has made or read. */
const MOST_BYTES_OF_GARBAGE = 100_000_000;

const IDLE: EngineStatus = { state: "idle", progress: { done: 0, total: 1 }, problem: null };

export class PythonWorker {
  readonly status = signal(IDLE);
  private starting: Promise<Worker> | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private translationsSent: Translations | null = null;
  private bytesOfGarbage = 0;
  private heapBytes = 0;

  /** A WebAssembly heap never shrinks, so a worker whose heap outgrows this is replaced. */
  constructor(private readonly largestHeapKept: number) {}

  start(): Promise<Worker> {
    if (!this.starting) {
      this.status.value = { ...IDLE, state: "starting" };
      this.starting = this.launch().catch(async (error) => {
        throw new ProblemError(await diagnosed(problemOf(error)));
      });
      this.starting.then(
        () => this.report({ state: "ready" }),
        (error) => {
          this.starting = null;
          this.report({ state: "failed", problem: problemOf(error) });
        },
      );
    }
    return this.starting;
  }

  call<Value>(call: Call, settings: CallSettings = {}): Promise<Answer<Value>> {
    // Calls that wait together share one attempt to start, and its failure.
    const attempt = this.start();
    const turn = this.queue.then(() => attempt).then(() => this.run(call, settings));
    this.queue = turn.catch(() => {});
    return untilAborted(turn as Promise<Answer<Value>>, settings.signal);
  }

  /** Lets go of files once the calls that are waiting have run. */
  release(ids: string[], bytes: number): void {
    const letGo = async () => {
      const worker = await this.starting;
      if (!worker) return;
      this.bytesOfGarbage += bytes;
      if (this.bytesOfGarbage > MOST_BYTES_OF_GARBAGE) this.replace(worker);
      else worker.postMessage({ type: "release", ids } satisfies ToWorker);
    };
    this.queue = this.queue.then(letGo).catch(() => {});
  }

  /** Replaces it if its heap has outgrown the bound, once the calls that are waiting have run. */
  trim(): void {
    const check = async () => {
      const worker = await this.starting;
      if (worker && this.heapBytes > this.largestHeapKept) this.replace(worker);
    };
    this.queue = this.queue.then(check).catch(() => {});
  }

  /** Gives its memory back, once the calls that are waiting have run. */
  stop(): void {
    const end = async () => {
      (await this.starting)?.terminate();
      this.starting = null;
    };
    this.queue = this.queue.then(end).catch(() => {});
  }

  private async launch(): Promise<Worker> {
    if (typeof WebAssembly !== "object") {
      throw failure(
        "engine_unavailable",
        phrase(
          "Lembar needs WebAssembly, which this browser lacks or has turned off. Try another browser.",
        ),
      );
    }
    const worker = await startBlobWorker(assetUrl("worker/worker.js"));
    const runtime = { packs: manifest.packs, python: manifest.python };
    const start: ToWorker = { type: "start", root: siteRoot.href, runtime, isIos: isIos() };
    const ending = await exchange(worker, start, (progress) => this.report({ progress }));
    if (ending.type === "problem") {
      worker.terminate();
      throw new ProblemError(ending.problem);
    }
    this.translationsSent = null;
    this.bytesOfGarbage = this.heapBytes = 0;
    return worker;
  }

  private async run(call: Call, settings: CallSettings): Promise<Answer<unknown>> {
    const { signal, interruptible, onProgress } = settings;
    const worker = await this.start();
    signal?.throwIfAborted();
    const current = translations.peek();
    const changed = current === this.translationsSent ? null : current;
    this.translationsSent = current;
    const exchanged = exchange(worker, { type: "call", call, translations: changed }, onProgress);
    const ending = await untilAborted(exchanged, interruptible ? signal : undefined).catch(
      (error) => {
        this.replace(worker);
        throw error;
      },
    );
    // A browser remembers a failed import, so only a fresh worker can try that download again.
    const downloadFailed =
      ending.type === "problem" && ending.problem.code === "engine_unavailable";
    this.heapBytes = ending.heapBytes ?? 0;
    const isTooLarge = this.heapBytes > this.largestHeapKept && !settings.keepsHeap;
    if (downloadFailed || ending.heapBytes === null || isTooLarge) this.replace(worker);
    if (ending.type === "problem") throw new ProblemError(await diagnosed(ending.problem));
    settings.onAnswer?.(ending.value);
    return { value: ending.value, blobs: ending.blobs };
  }

  private replace(worker: Worker): void {
    worker.terminate();
    this.starting = null;
    this.start();
  }

  private report(change: Partial<EngineStatus>): void {
    this.status.value = { ...this.status.peek(), ...change };
  }
}

/** An iPad calls itself a Mac, and only a page can see that it has a touch screen. */
function isIos(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPad|iPhone|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

/** Settles as `promise` does, or rejects as soon as the signal is aborted. */
export function untilAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function exchange(
  worker: Worker,
  message: ToWorker,
  onProgress?: (progress: Progress) => void,
): Promise<Ending> {
  const blobs: Blob[] = [];
  return new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === "progress") onProgress?.(data.progress);
      else if (data.type === "files") blobs.push(...filesIn(data.bundle));
      else resolve({ ...data, blobs: blobs.splice(0) });
    };
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ type: "problem", problem: problemOf(event.message), heapBytes: null, blobs: [] });
    };
    worker.postMessage(message);
  });
}
