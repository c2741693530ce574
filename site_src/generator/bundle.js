// Runs esbuild for bundles.py: a request as JSON on standard input, the result on standard output.
import { copyFileSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { options, modules, project, nodeModules } = JSON.parse(readFileSync(0, "utf8"));
const esbuild = createRequire(join(nodeModules, "/"))("esbuild");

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

try {
  const { metafile } = await esbuild.build({
    bundle: true,
    minify: true,
    metafile: true,
    charset: "utf8",
    target: "es2023",
    jsx: "automatic",
    jsxImportSource: "preact",
    legalComments: "none",
    preserveSymlinks: true,
    plugins: [dataModules],
    ...options,
  });
  process.stdout.write(JSON.stringify(metafile));
} catch (error) {
  // esbuild has already printed the errors of a build, with their places.
  if (!error.errors) console.error(error);
  process.exitCode = 1;
}
