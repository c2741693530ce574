importScripts("serve.js", "qpdf-wasm/qpdf.js");

function* command(qpdf, inputs, words) {
  const names = inputs.map((_, at) => `/in/${at}.pdf`);
  for (const [at, name] of names.entries()) qpdf.FS.writeFile(name, inputs[at]);
  qpdf.callMain(["--no-warn", "--object-streams=generate", ...words(names), "/out/result.pdf"]);
  for (const name of names) qpdf.FS.unlink(name);
  for (const name of qpdf.FS.readdir("/out").filter((entry) => entry.endsWith(".pdf"))) {
    yield qpdf.FS.readFile(`/out/${name}`);
    qpdf.FS.unlink(`/out/${name}`);
  }
}

Module({ locateFile: () => "qpdf-wasm/qpdf.wasm", noInitialRun: true }).then((qpdf) => {
  qpdf.FS.mkdir("/in");
  qpdf.FS.mkdir("/out");
  const pages = (selection) => ["--empty", "--pages", ...selection, "--"];
  serve({
    merge: (inputs) => command(qpdf, inputs, (names) => pages(names.flatMap((it) => [it, "1-z"]))),
    rotate: (inputs) => command(qpdf, inputs, (names) => [...names, "--rotate=+90"]),
    extract: (inputs, { first, count }) =>
      command(qpdf, inputs, (names) => pages([...names, `${first + 1}-${first + count}`])),
    split: (inputs) => command(qpdf, inputs, (names) => [...names, "--split-pages"]),
  });
});
