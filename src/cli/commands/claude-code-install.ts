import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, rmdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf, StorageError } from "../../core/errors.js";

const SKILL = "SKILL.md";
const MANIFEST = ".claude-plugin/plugin.json";
/** The hashes of what was written, which tell our files from the user's. */
const RECEIPT = ".claude-plugin/installed-by-council";

const inPackage = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** Claude Code loads a folder here as a plugin, so nothing of the user's settings needs an edit. */
function skillFolder(): string {
  return resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "skills", "claude-council");
}

/** The files that are there, by whether they are still as an install wrote them. */
async function survey(folder: string): Promise<{ ours: string[]; theirs: string[] }> {
  const receipt = existsSync(join(folder, RECEIPT)) ? await readFile(join(folder, RECEIPT), "utf8") : "";
  const found = { ours: [] as string[], theirs: [] as string[] };
  for (const path of [SKILL, MANIFEST].map((name) => join(folder, name)).filter(existsSync)) {
    found[receipt.includes(hashOf(await readFile(path, "utf8"))) ? "ours" : "theirs"].push(path);
  }
  return found;
}

async function filesToWrite(): Promise<Record<string, string>> {
  const plugin = JSON.parse(await readFile(inPackage(MANIFEST), "utf8"));
  // Whole paths, because the client may not be started from a shell that finds this Node or this package.
  const council = {
    ...plugin.mcpServers.council,
    command: process.execPath,
    args: [inPackage("dist/cli/main.js"), "mcp"],
  };
  return {
    [SKILL]: await readFile(inPackage(`skills/claude-council/${SKILL}`), "utf8"),
    [MANIFEST]: `${JSON.stringify({ ...plugin, skills: ["./"], mcpServers: { council } }, null, 2)}\n`,
  };
}

export async function install(): Promise<{ folder: string; written: string[] }> {
  const folder = skillFolder();
  const [taken] = (await survey(folder)).theirs;
  if (taken) {
    throw new InputError(
      `${taken} is another skill's, or has been edited, so nothing was written. Move ${folder} out of the skills folder, and install again.`,
    );
  }
  const files = await filesToWrite();
  try {
    await mkdir(dirname(join(folder, RECEIPT)), { recursive: true });
    const hashes = Object.values(files).map((text) => `${hashOf(text)}\n`);
    await writeFileAtomic(join(folder, RECEIPT), hashes.join(""));
    for (const [name, text] of Object.entries(files)) await writeFileAtomic(join(folder, name), text);
  } catch (error) {
    throw new StorageError(`${folder} cannot be written: ${messageOf(error)}. Put that right, and install again.`);
  }
  return { folder, written: Object.keys(files).map((name) => join(folder, name)) };
}

export async function uninstall(): Promise<{ removed: string[]; kept: string[] }> {
  const folder = skillFolder();
  const receipt = join(folder, RECEIPT);
  if (!existsSync(receipt)) return { removed: [], kept: [] };
  const { ours, theirs } = await survey(folder);
  for (const path of [...ours, receipt]) await rm(path);
  for (const made of [dirname(receipt), folder]) if ((await readdir(made)).length === 0) await rmdir(made);
  return { removed: ours, kept: theirs };
}
