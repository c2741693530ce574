// Each engine runs in a worker of its own, as Lembar does, and gives Blobs.

const MODULES = new Set(["mupdf", "pdfjs", "pyodide"]);
const workers = new Map();
let outputs = [];

function nextMessage(worker) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    worker.onerror = (event) => reject(new Error(event.message));
  });
}

async function start(engine) {
  const worker = new Worker(`${engine.replace("-tuned", "")}.js`, {
    name: engine,
    type: MODULES.has(engine) ? "module" : "classic",
  });
  await nextMessage(worker);
  return worker;
}

async function warm(engine) {
  if (!workers.has(engine)) workers.set(engine, await start(engine));
}

async function measure({ engine, operation, options }) {
  const worker = workers.get(engine);
  const started = performance.now();
  worker.postMessage({ operation, options, files: [...document.querySelector("input").files] });
  outputs = await nextMessage(worker);
  const size = outputs.reduce((sum, blob) => sum + blob.size, 0);
  return { seconds: (performance.now() - started) / 1000, size };
}

async function secondsToStart(engine) {
  const started = performance.now();
  (await start(engine)).terminate();
  return (performance.now() - started) / 1000;
}

function outputsInBase64() {
  return Promise.all(outputs.map(async (blob) => (await blob.bytes()).toBase64()));
}

Object.assign(globalThis, { warm, measure, secondsToStart, outputsInBase64 });
