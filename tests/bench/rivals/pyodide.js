// Pyodide and the pypdf wheel as they are published, up to the point where pypdf can be used.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const wheel = fetch("pypdf.whl").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "wheel");
pyodide.pyimport("pypdf");
postMessage("ready");
