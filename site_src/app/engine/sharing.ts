/** The workers that share a long job with the job worker. See `lembar/framework/division.py`. */

import { affordableWorkers } from "./cores";
import type { Tool } from "./manifest";
import type { Progress } from "./outcomes";
import type { Call, EngineFile } from "./protocol";
import { type CallSettings, PythonWorker, untilAborted } from "./python_worker";

const LARGEST_HEAP_KEPT = 300_000_000;
/** Each worker may come to hold much of the file. */
const MOST_BYTES_IN_ALL_WORKERS = 600_000_000;

type RunShare<Made> = (
  worker: PythonWorker,
  position: number,
  settings: CallSettings,
) => Promise<Made>;

export function isBatch(tool: Tool, files: EngineFile[]): boolean {
  return tool.eachFile && files.length > 1;
}

/** With the job worker. Python may find that fewer pay, as it knows the options and the content. */
export function workersFor(tool: Tool, files: EngineFile[]): number {
  const sizes = files.map((file) => file.blob.size);
  const inOneRun = isBatch(tool, files) ? Math.max(...sizes) : sizes.reduce((a, b) => a + b, 1);
  const bySize = Math.floor(MOST_BYTES_IN_ALL_WORKERS / inOneRun);
  return Math.max(1, Math.min(affordableWorkers(), mostShares(tool, files), bySize));
}

function mostShares(tool: Tool, files: EngineFile[]): number {
  if (isBatch(tool, files)) return tool.sharesBatches ? files.length : 1;
  const pagesOf = (file: EngineFile) => (file.kind === "pdf" ? (file.pageCount ?? 0) : 1);
  const pages = files.reduce((sum, file) => sum + pagesOf(file), 0);
  return tool.leastPagesInShare ? Math.floor(pages / tool.leastPagesInShare) : 1;
}

export class Helpers {
  /** They last for as long as any of the files that they were started for. */
  private extra: PythonWorker[] = [];
  private readonly fileIds = new Set<string>();

  /** The preview worker is the first to help, as it is often there already. */
  constructor(
    private readonly previewWorker: PythonWorker,
    private readonly loadingCall: (tool: Tool, toOpen: EngineFile[]) => Call,
  ) {}

  /** Starts so many for these files. Each promise holds once its worker has the tool. */
  start(tool: Tool, files: EngineFile[], count: number, isAhead = false): Promise<PythonWorker>[] {
    const toOpen = isAhead && files.length === 1 ? files : [];
    if (count > 1) for (const file of files) this.fileIds.add(file.id);
    while (this.extra.length < count - 1) this.extra.push(new PythonWorker(LARGEST_HEAP_KEPT));
    return [this.previewWorker, ...this.extra].slice(0, count).map((worker) => {
      // One that cannot start takes no share, and the others do its work.
      const never = () => new Promise<never>(() => {});
      return worker.call(this.loadingCall(tool, toOpen)).then(() => worker, never);
    });
  }

  trim(): void {
    for (const worker of [this.previewWorker, ...this.extra]) worker.trim();
  }

  release(ids: string[], bytes: number): void {
    for (const id of ids) this.fileIds.delete(id);
    for (const worker of this.extra) worker.release(ids, bytes);
    if (!this.fileIds.size) for (const worker of this.extra.splice(0)) worker.stop();
  }
}

/**
 * Each worker takes the next share when it is free, so none is waited for that is still starting
 * or busy. If one share throws, the others are stopped.
 */
export function inShares<Made>(
  count: number,
  workers: Promise<PythonWorker>[],
  { signal, onProgress }: CallSettings,
  run: RunShare<Made>,
): Promise<Made[]> {
  const failure = new AbortController();
  const stop = () => failure.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  const made: Made[] = [];
  const done: number[] = [];
  let [taken, ended, total] = [0, 0, 1];

  /** The shares are equal, so one's total stands for each. */
  function report(position: number, progress: Progress): void {
    done[position] = progress.done / progress.total;
    total = Math.max(total, progress.total);
    const whole = Math.round(done.reduce((sum, it) => sum + it, 0) * total);
    onProgress?.({ done: whole, total: total * count });
  }

  const all = new Promise<Made[]>((resolve) => {
    async function takeShares(worker: PythonWorker): Promise<void> {
      while (taken < count && !failure.signal.aborted) {
        const position = taken++;
        made[position] = await run(worker, position, {
          signal: failure.signal,
          interruptible: true,
          keepsHeap: true,
          onProgress: (progress) => report(position, progress),
        });
        done[position] = 1;
        if (++ended === count) resolve(made);
      }
    }
    for (const worker of workers) worker.then(takeShares).catch((error) => failure.abort(error));
  });
  return untilAborted(all, failure.signal).finally(() =>
    signal?.removeEventListener("abort", stop),
  );
}
