// Looks in the browser code and the styles for features that one of the `oldestBrowsers` in
// package.json lacks, by MDN's compatibility data. pdf.js, which follows new browsers closely, is
// searched too. Syntax is the bundler's to lower. With --lacking, it lists what they lack instead.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { oldestBrowsers } = JSON.parse(readFileSync("package.json", "utf8"));
const { harmless } = JSON.parse(readFileSync("scripts/check-browsers.json", "utf8"));

function lacking({ __compat: { support } }) {
  const has = (name, oldest) =>
    [support[name] ?? []].flat().some((it) => {
      const since = Number.parseFloat(String(it.version_added).replace("≤", ""));
      return since <= Number(oldest) && !it.version_removed && !it.flags && !it.alternative_name;
    });
  return Object.keys(oldestBrowsers).filter((name) => !has(name, oldestBrowsers[name]));
}

const membersOf = (holder) => Object.entries(holder).filter(([, it]) => it.__compat);

/** Each feature, with the text that gives its use away. */
function* scriptFeatures() {
  const owners = [...membersOf(data.javascript.builtins), ...membersOf(data.api)];
  const members = owners.flatMap(([owner, it]) => membersOf(it).map((pair) => [owner, ...pair]));
  // Without types, a member's name counts only if no supported interface has one of that name.
  const usual = new Set(
    members
      .filter(([, , it]) => !lacking(it).length)
      .map(([, name]) => name.replace(/_static$/, "")),
  );
  for (const [owner, feature] of owners) yield [owner, feature, `new ${owner}(`];
  for (const [owner, member, feature] of members) {
    const name = member.replace(/_static$/, "");
    yield [`${owner}.${name}`, feature, `${owner}.${name}(`];
    if (!usual.has(name) && /[a-z][A-Z]/.test(name)) yield [name, feature, `.${name}(`];
  }
}

function* styleFeatures() {
  for (const [name, property] of membersOf(data.css.properties)) {
    yield [name, property, ` ${name}: `];
    for (const [value, it] of membersOf(property))
      yield [`${name}: ${value}`, it, ` ${name}: ${value};`];
  }
  const functions = [data.css.types, ...Object.values(data.css.types)].flatMap(membersOf);
  for (const [name, it] of functions) yield [`${name}()`, it, ` ${name}(`];
  for (const [name, it] of membersOf(data.css.selectors)) yield [`:${name}`, it, `:${name}`];
  for (const [name, it] of membersOf(data.css["at-rules"])) yield [`@${name}`, it, `@${name} `];
}

/** The language's features, and those of the platform that a parser or a worker would use. */
function* lackingBuiltins() {
  const { AbortSignal, Blob, ReadableStream, Request, Response, URL } = data.api;
  const platform = { AbortSignal, Blob, ReadableStream, Request, Response, URL };
  for (const [owner, holder] of membersOf({ ...data.javascript.builtins, ...platform })) {
    const isMissing = ({ __compat }) =>
      lacking({ __compat }).some((name) => [__compat.support[name]].flat()[0]?.version_added);
    for (const [member, feature] of membersOf(holder)) {
      const name = member.replace(/_static$/, "");
      if (isMissing(feature) && name !== owner) yield { owner, name, feature };
    }
  }
}

/** The legacy build brings modules of core-js, and sets a few methods itself. */
function* pdfjsFaults(file) {
  const source = readFileSync(file, "utf8");
  const own = source.slice(source.indexOf(";// ./src/"));
  const dashed = (name) => name.replace(/(?<=[a-z\d])[A-Z]/g, "-$&").toLowerCase();
  for (const { owner, name, feature } of lackingBuiltins()) {
    const isUsed =
      own.includes(`${owner}.${name}(`) ||
      (/[a-z][A-Z]/.test(name) && own.includes(`.${name}(`)) ||
      (owner === "Iterator" && new RegExp(`\\.(keys|values|entries)\\(\\)\\.${name}\\(`).test(own));
    const isBrought =
      new RegExp(`modules/\\w+\\.${dashed(owner)}\\.${dashed(name)}\\.`).test(source) ||
      own.includes(`${owner}.prototype.${name} = `);
    if (isUsed && !isBrought && !(`${owner}.${name}` in harmless)) {
      yield `${file}: ${owner}.${name} is missing in ${lacking(feature).join(", ")}`;
    }
  }
}

function* faults(folder, extension, features) {
  const missing = [...features].filter(
    ([name, it]) => !(name.split(": ")[0] in harmless) && lacking(it).length,
  );
  for (const file of readdirSync(folder, { recursive: true }).filter((it) => extension.test(it))) {
    const source = readFileSync(`${folder}/${file}`, "utf8");
    for (const [name, feature, sign] of missing) {
      const isWhole = (rest) => !/[\w-]$/.test(sign) || !/^[\w-]/.test(rest);
      if (source.split(sign).slice(1).some(isWhole)) {
        yield `${folder}/${file}: ${name} is missing in ${lacking(feature).join(", ")}`;
      }
    }
  }
}

if (process.argv.includes("--lacking")) {
  console.info(JSON.stringify([...lackingBuiltins()].map(({ owner, name }) => [owner, name])));
  process.exit();
}

const found = new Set([
  ...pdfjsFaults("node_modules/pdfjs-dist/legacy/build/pdf.mjs"),
  ...pdfjsFaults("node_modules/pdfjs-dist/legacy/build/pdf.worker.mjs"),
  ...faults("site_src/app", /\.tsx?$/, scriptFeatures()),
  ...faults("site_src/service_worker", /\.ts$/, scriptFeatures()),
  ...faults("site_src/styles", /\.css$/, styleFeatures()),
]);
for (const fault of found) console.error(fault);
if (found.size)
  console.error("Do without, or say why it is harmless in scripts/check-browsers.json.");
process.exitCode = found.size ? 1 : 0;
