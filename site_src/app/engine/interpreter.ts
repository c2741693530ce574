/** Starts Pyodide inside a worker, from the site's own files, and unpacks libraries into it. */

import { unzipSync } from "fflate";
import type { loadPyodide, PyodideAPI } from "pyodide";
import { assetSize, assetUrl, downloadFailed, fetchAsset, fetchOrKept } from "./assets";

const WASM = "pyodide/pyodide.asm.wasm";
const STANDARD_LIBRARY = "pyodide/python_stdlib.zip";
const LIBRARIES = "/lib/lembar";

type Report = (doneBytes: number, totalBytes: number) => void;

export async function startInterpreter(archives: string[], report: Report): Promise<PyodideAPI> {
  const downloadFails = watchDownloads([WASM, STANDARD_LIBRARY, ...archives], report);
  const started = Promise.all([startPyodide(), ...archives.map(fetchAsset)]);
  const [pyodide, ...zips] = await Promise.race([started, downloadFails, instantiationFails()]);
  for (const zip of zips) unpack(pyodide, zip);
  return pyodide;
}

export function unpack(pyodide: PyodideAPI, zip: Uint8Array): void {
  for (const [name, data] of Object.entries(unzipSync(zip))) {
    const path = `${LIBRARIES}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (!name.endsWith("/")) pyodide.FS.writeFile(path, data);
  }
}

async function startPyodide(): Promise<PyodideAPI> {
  const [loader, runtime] = await Promise.all([
    import(assetUrl("pyodide/pyodide.js")),
    import(assetUrl("pyodide/pyodide.asm.js")),
  ]).catch(() => Promise.reject(downloadFailed()));
  return (loader.loadPyodide as typeof loadPyodide)({
    indexURL: assetUrl("pyodide/"),
    createPyodideModule: runtime.default,
    env: { PYTHONPATH: LIBRARIES, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (files) => files.mkdirTree(LIBRARIES),
    stdout() {},
    stderr() {},
  });
}

/** Pyodide fetches its own files, with no progress, and waits for ever if one does not come. */
function watchDownloads(paths: string[], report: Report): Promise<never> {
  const sizes = new Map(paths.map((path) => [assetUrl(path), assetSize(path)]));
  const total = paths.reduce((sum, path) => sum + assetSize(path), 0);
  let done = 0;

  async function count(response: Response, size: number): Promise<void> {
    const reader = response.body?.getReader();
    let received = 0;
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      received += read.value.length;
      done += read.value.length;
      report(done, total);
    }
    if (received !== size) throw downloadFailed();
  }

  return new Promise((_resolve, reject) => {
    const fail = () => reject(downloadFailed());
    globalThis.fetch = async (input, init) => {
      const response = await fetchOrKept(input, init).catch(() => Response.error());
      const size = sizes.get(String(input));
      if (!response.ok) fail();
      else if (size) count(response.clone(), size).catch(fail);
      return response;
    };
  });
}

/** Also lets the interpreter start on a host that gives `.wasm` the wrong type. */
function instantiationFails(): Promise<never> {
  const streaming = WebAssembly.instantiateStreaming;
  return new Promise((_resolve, reject) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const response = await source;
      const instantiated =
        response.headers.get("Content-Type") === "application/wasm"
          ? streaming(response, imports)
          : WebAssembly.instantiate(await response.arrayBuffer(), imports);
      instantiated.catch(reject);
      return instantiated;
    };
  });
}
