// Joins the command's modules into a few files, because Node takes longer to find and link hundreds of them than to
// run them. It replaces the dist/cli/main.js that tsc wrote. The library stays as tsc wrote it.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build } from "rolldown";

const CHUNKS = "command";
const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** What an ordinary run loads, and whatever shares zod with it. The rest are loaded from where npm put them. */
const JOINED = [
  /^@(ai-sdk|exodus|hono|modelcontextprotocol|openrouter|pydantic)\//,
  /^(cli-truncate|commander|env-paths|hono|kysely|log-update|p-limit|string-width|wrap-ansi|write-file-atomic)$/,
  /^(mdast-util-.*|yaml|zod)$/,
];
const apart = Object.keys({ ...dependencies, ...optionalDependencies }).filter(
  (name) => !JOINED.some((pattern) => pattern.test(name)),
);

/** A module that finds files from its own address keeps the address that tsc gave it. */
const keepAddresses = {
  name: "keep-addresses",
  transform: {
    filter: { id: /\.tsx?$/, code: "import.meta.url" },
    handler(code, id) {
      const address = `../${relative("src", id).replaceAll(sep, "/").replace(/tsx?$/, "js")}`;
      return code.replaceAll("import.meta.url", `new URL(${JSON.stringify(address)}, import.meta.url).href`);
    },
  },
};

const carryLicences = {
  name: "carry-licences",
  generateBundle() {
    const folders = new Set(
      [...this.getModuleIds()].flatMap((id) => /^.*node_modules.(@[^/\\]+.)?[^/\\]+/.exec(id)?.[0] ?? []),
    );
    const notices = [...folders].sort().map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
      return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
        "\n\n",
      );
    });
    this.emitFile({ type: "asset", fileName: `${CHUNKS}/LICENCES.txt`, source: notices.join("\n\n----\n\n") });
  },
};

rmSync(join("dist", CHUNKS), { recursive: true, force: true });

await build({
  input: "src/cli/main.ts",
  platform: "node",
  external: (id) => apart.some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: [keepAddresses, carryLicences],
  output: {
    dir: "dist",
    entryFileNames: "cli/main.js",
    chunkFileNames: `${CHUNKS}/[name]-[hash].js`,
    comments: false,
    // Node keeps each source in memory. Names stay, for stack traces.
    minify: { mangle: { keepNames: true } },
  },
});
