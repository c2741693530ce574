// Runs esbuild for bundles.py: a request as JSON on standard input, the result on standard output.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";

const { options, modules, nodeModules } = JSON.parse(readFileSync(0, "utf8"));
const esbuild = createRequire(join(nodeModules, "/"))("esbuild");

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

/** Installed, Lembar may lie inside someone's project, whose node_modules must not be taken. */
const pinnedPackages = {
  name: "pinned",
  setup(build) {
    const home = dirname(nodeModules);
    build.onResolve({ filter: /^[@a-z][^:]*$/ }, ({ path, kind, resolveDir }) => {
      const isOurs = kind !== "entry-point" && !(resolveDir + sep).startsWith(home + sep);
      return isOurs ? build.resolve(path, { kind, resolveDir: home }) : undefined;
    });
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
    plugins: [dataModules, pinnedPackages],
    ...options,
  });
  process.stdout.write(JSON.stringify(metafile));
} catch (error) {
  // esbuild has already printed the errors of a build, with their places.
  if (!error.errors) console.error(error);
  process.exitCode = 1;
}
