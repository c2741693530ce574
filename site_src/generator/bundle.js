// Runs esbuild for bundles.py: a request as JSON on standard input, the result on standard output.
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { options, modules, project, nodeModules } = JSON.parse(readFileSync(0, "utf8"));
const require = createRequire(join(nodeModules, "/"));
const esbuild = require("esbuild");
const { oldestBrowsers } = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
const browsers = ["chrome", "firefox", "safari"].map((name) => name + oldestBrowsers[name]);

// esbuild hashes its inputs' paths into its outputs' names. The working folder is empty, so links
// in it make those paths the same on every machine, and keep out anyone else's node_modules.
symlinkSync(join(project, "site_src"), "site_src", "junction");
symlinkSync(nodeModules, "node_modules", "junction");
for (const name of ["package.json", "tsconfig.json"]) copyFileSync(join(project, name), name);

/** Answers `import … from "lembar:name"` with data from the build. */
const dataModules = {
  name: "lembar",
  setup(build) {
    build.onResolve({ filter: /^lembar:/ }, ({ path }) =>
      path in modules ? { path, namespace: "data" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "data" }, ({ path }) => ({
      contents: JSON.stringify(modules[path]),
      loader: "json",
    }));
  },
};

/**
 * esbuild makes a chunk of each set of modules that the same entries reach. If every panel reaches
 * all of the frame, which has loaded before it anyway, a page starts with a few files, not thirty.
 */
const wholeFrame = {
  name: "whole frame",
  setup(build) {
    build.onLoad(
      { filter: /[\\/]ui[\\/]((result_)?panels[\\/]\w+|\w+[\\/]viewfinder)\.tsx$/ },
      ({ path }) => ({
        contents: `import "../start";${readFileSync(path, "utf8")}`,
        loader: "tsx",
      }),
    );
  },
};

/** esbuild leaves `light-dark()` as it is, which Safari has only from 17.5. */
function lowerColours(filename) {
  const targets = Object.fromEntries(
    ["chrome", "firefox", "safari"].map((name) => [name, Number(oldestBrowsers[name]) << 16]),
  );
  const settings = { filename, code: readFileSync(filename), minify: true, targets };
  writeFileSync(filename, require("lightningcss").transform(settings).code);
}

try {
  const { metafile } = await esbuild.build({
    bundle: true,
    minify: true,
    metafile: true,
    charset: "utf8",
    target: browsers,
    jsx: "automatic",
    jsxImportSource: "preact",
    legalComments: "none",
    preserveSymlinks: true,
    plugins: [dataModules, wholeFrame],
    ...options,
  });
  for (const name of Object.keys(metafile.outputs)) if (name.endsWith(".css")) lowerColours(name);
  process.stdout.write(JSON.stringify(metafile));
} catch (error) {
  // esbuild has already printed the errors of a build, with their places.
  if (!error.errors) console.error(error);
  process.exitCode = 1;
}
