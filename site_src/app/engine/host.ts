/** The browser's side of `lembar/base/host.py`: the services that Python calls by name. */

import type { PyodideAPI } from "pyodide";
import { downloadFailed, fetchAssetNow } from "./assets";
import { unpack } from "./interpreter";
import { ProblemError } from "./outcomes";
import type { Outputs } from "./outputs";
import type { Services } from "./python_types";
import * as aes from "./services/aes";

type Reply = { failure: "download" | "memory" | "other" | false; value: unknown };

/** Those that are always there, as Python cannot wait for them. */
type Resident = "aes" | "shipped";

const LOADERS: { [Name in Exclude<keyof Services, Resident>]: () => Promise<Services[Name]> } = {
  images: () => import("./services/images"),
  keys: () => import("./services/keys"),
  ocr: () => import("./services/ocr"),
  office: () => import("./services/office"),
  scripts: () => import("./services/scripts"),
};

export function createHost(
  pyodide: PyodideAPI,
  libraries: Record<string, string>,
  outputs: Outputs,
  progress: (done: number, total: number) => void,
) {
  const unpacked = new Set<string>();
  const shipped: Services["shipped"] = {
    read: ({ path }) => fetchAssetNow(path),
    unpackLibrary({ module }) {
      const archive = libraries[module];
      if (!archive || unpacked.has(archive)) return;
      unpack(pyodide, fetchAssetNow(archive));
      unpacked.add(archive);
    },
  };
  const resident: Pick<Services, Resident> = { aes, shipped };

  return {
    lazyModules: Object.keys(libraries),
    outputs,
    progress,
    callNow(service: Resident, name: string, given: object): Reply {
      try {
        return { failure: false, value: invoke(resident[service], name, given) };
      } catch (error) {
        return failed(error);
      }
    },
    async call(service: keyof typeof LOADERS, name: string, given: object): Promise<Reply> {
      try {
        const loaded = await LOADERS[service]().catch(() => Promise.reject(downloadFailed()));
        return { failure: false, value: await invoke(loaded, name, given) };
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

function invoke(service: object, name: string, given: object): unknown {
  return Reflect.get(service, name)(withNulls(given));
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
