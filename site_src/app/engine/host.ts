/** The browser's side of `lembar/base/host.py`: the services that Python calls by name. */

import type { PyodideAPI } from "pyodide";
import { downloadFailed, fetchAssetNow } from "./assets";
import { unpack } from "./interpreter";
import { ProblemError } from "./outcomes";
import type { Outputs } from "./outputs";
import * as aes from "./services/aes";

type Service = Record<string, unknown>;
type Reply = { failure: "download" | "memory" | "other" | false; value: unknown };

export function createHost(
  pyodide: PyodideAPI,
  libraries: Record<string, string>,
  outputs: Outputs,
  progress: (done: number, total: number) => void,
) {
  const unpacked = new Set<string>();
  const shipped = {
    read: fetchAssetNow,
    unpackLibrary(module: string): void {
      const archive = libraries[module];
      if (!archive || unpacked.has(archive)) return;
      unpack(pyodide, fetchAssetNow(archive));
      unpacked.add(archive);
    },
  };
  const resident: Record<string, object> = { aes, shipped };

  return {
    lazyModules: Object.keys(libraries),
    outputs,
    progress,
    callNow(path: string, parameters: unknown[]): Reply {
      try {
        return { failure: false, value: invoke(resident[serviceOf(path)], path, parameters) };
      } catch (error) {
        return failed(error);
      }
    },
    async call(path: string, parameters: unknown[]): Promise<Reply> {
      try {
        const service = resident[serviceOf(path)] ?? (await loadService(serviceOf(path)));
        return { failure: false, value: await invoke(service, path, parameters) };
      } catch (error) {
        return failed(error);
      }
    },
  };
}

/** Python's `None` arrives as undefined, which JSON and the types here know as null. */
export function withNulls(value: unknown): unknown {
  if (value === undefined) return null;
  if (Array.isArray(value)) return value.map(withNulls);
  if (typeof value !== "object" || !value || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withNulls(item)]));
}

function loadService(name: string): Promise<Service> {
  return import(`./services/${name}.ts`).catch(() => Promise.reject(downloadFailed()));
}

function serviceOf(path: string): string {
  return path.slice(0, path.indexOf("."));
}

function invoke(service: object | undefined, path: string, parameters: unknown[]): unknown {
  const method = (service as Service | undefined)?.[path.slice(path.indexOf(".") + 1)];
  if (typeof method !== "function") throw new Error(`There is no ${path}`);
  return method.apply(service, withNulls(parameters));
}

function failed(error: unknown): Reply {
  const value = String(error);
  if (error instanceof ProblemError) return { failure: "download", value };
  return { failure: isOutOfMemory(error) ? "memory" : "other", value };
}

export function isOutOfMemory(error: unknown): boolean {
  return /out of memory|allocation failed|cannot (enlarge|allocate)|MemoryError|\bOOM\b/i.test(
    String(error),
  );
}
