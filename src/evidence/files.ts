import type { Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import type { SkippedFile } from "../core/documents.js";
import { InputError } from "../core/errors.js";
import { type IgnoreRules, inheritedRules, isIgnored, slashed, withOwnRules } from "./gitignore.js";
import { figure, LIMITS } from "./limits.js";
import { hasSecretName, isSecretFolder } from "./secrets.js";
import { asInputError, reasonOf } from "./unreadable.js";

export interface FoundFile {
  name: string;
  /** With links resolved. */
  path: string;
  bytes: number;
  /** The user gave this very file, not a folder or glob that holds it. */
  named: boolean;
}

/** A folder or glob that is being walked. Paths are relative to `root`. */
interface Search {
  root: string;
  realRoot: string;
  matches(path: string): boolean;
  mayHoldMatches(path: string): boolean;
}

const TOOL_FOLDER = /^(?:\.git|\.hg|\.svn|\.council|\.venv|node_modules|__pycache__)$/;
const SECRET = "Its name says that it holds secrets, so it is never sent.";
const IGNORED = "It is ignored by .gitignore. Name it by itself to include it.";
const SPECIAL = "It is not an ordinary file. Save its contents to one.";

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Splits a glob into the folder to walk and the rest. A leading part that exists is taken as it is spelled. */
async function splitGlob(cwd: string, glob: string): Promise<{ root: string; steps: string[] }> {
  const steps = slashed(glob)
    .replace(/(?<=.)\/$/, "")
    .split("/");
  let root = cwd;
  while (steps.length > 1) {
    const next = resolve(root, `${steps[0]}/`);
    if (!(await stat(next).catch(() => null))?.isDirectory()) break;
    root = next;
    steps.shift();
  }
  return { root, steps };
}

function globSearch(steps: string[]): Pick<Search, "matches" | "mayHoldMatches"> {
  // Brackets in "report (final)*.pdf" are part of the name, not a group.
  const matcher = (parts: string[]) =>
    picomatch(parts.join("/").replace(/[()]/g, "\\$&"), { dot: true, nonegate: true, noextglob: true });
  const whole = matcher(steps);
  const leads = steps.some((step) => /\{[^}]*$/.test(step))
    ? [() => true]
    : steps.map((_, last) => matcher(steps.slice(0, last + 1)));
  return {
    // A glob that matches a folder takes in what it holds, as it does when the shell expands it.
    matches: (path) => path.split("/").some((_, last, parts) => whole(parts.slice(0, last + 1).join("/"))),
    mayHoldMatches: (path) => leads.some((lead) => lead(path)),
  };
}

/** Turns the user's files, folders and globs into a list of files, without opening any of them. */
export class FileList {
  readonly #files = new Map<string, FoundFile>();
  readonly #skipped = new Map<string, string>();
  #entries = 0;
  #matches = 0;

  constructor(
    private readonly cwd: string,
    private readonly signal: AbortSignal | undefined,
  ) {}

  get files(): FoundFile[] {
    return [...this.#files.values()];
  }

  get skipped(): SkippedFile[] {
    const taken = new Set(this.files.map((file) => file.name));
    return [...this.#skipped].filter(([name]) => !taken.has(name)).map(([name, reason]) => ({ name, reason }));
  }

  async add(given: string): Promise<void> {
    if (given === "") throw new InputError("A document's path is empty. Give a file, a folder or a glob.");
    const path = resolve(this.cwd, given);
    const stats = await stat(path).catch((error: unknown) => {
      if (/[*?[{]/.test(given)) return null;
      throw asInputError(given, error);
    });
    if (stats === null) return this.#addGlob(given);
    if (stats.isDirectory()) {
      await this.#search(given, path, { matches: () => true, mayHoldMatches: () => true });
    } else if (stats.isFile()) {
      this.#take(path, await realpath(path), stats.size, true);
    } else {
      throw new InputError(`Cannot read ${given}. ${SPECIAL}`);
    }
  }

  async #addGlob(glob: string): Promise<void> {
    const { root, steps } = await splitGlob(this.cwd, glob);
    const before = this.#matches;
    await this.#search(glob, root, globSearch(steps.filter((step) => step !== "")));
    if (this.#matches === before) throw new InputError(`No file matches ${glob}. Check the path and the pattern.`);
  }

  async #search(given: string, root: string, scope: Pick<Search, "matches" | "mayHoldMatches">): Promise<void> {
    try {
      await this.#walk({ ...scope, root, realRoot: await realpath(root) }, root, await inheritedRules(root));
    } catch (error) {
      this.signal?.throwIfAborted();
      throw error instanceof InputError ? error : asInputError(given, error);
    }
  }

  async #walk(search: Search, folder: string, inherited: IgnoreRules): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true });
    const rules = await withOwnRules(inherited, folder);
    this.#entries += entries.length;
    if (this.#entries > LIMITS.entries)
      throw new InputError(`The folders hold more than ${figure(LIMITS.entries)} entries. Give narrower folders.`);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      this.signal?.throwIfAborted();
      const path = join(folder, entry.name);
      await this.#visit(search, path, entry, rules).catch((error: unknown) => {
        if (error instanceof InputError || this.signal?.aborted) throw error;
        this.#skip(path, reasonOf(error));
      });
    }
  }

  async #visit(search: Search, path: string, entry: Dirent, rules: IgnoreRules): Promise<void> {
    const inner = slashed(relative(search.root, path));
    const matches = search.matches(inner);
    if (entry.isDirectory()) {
      if (!matches && !search.mayHoldMatches(inner)) return;
      if (isSecretFolder(entry.name)) return this.#skip(path, SECRET, "/");
      if (isIgnored(rules, path, true)) return this.#skip(path, IGNORED, "/");
      if (TOOL_FOLDER.test(entry.name)) return this.#skip(path, "It is a tool's own folder.", "/");
      return this.#walk(search, path, rules);
    }
    if (!matches) return;
    this.#matches++;
    if (hasSecretName(path)) return this.#skip(path, SECRET);
    if (isIgnored(rules, path, false)) return this.#skip(path, IGNORED);
    const real = await realpath(path);
    if (!isInside(search.realRoot, real))
      return this.#skip(path, "It is a link that leads out of the folder. Name it by itself to include it.");
    const stats = await stat(real);
    // A link must not be a way round the rules for what it leads to.
    if (entry.isSymbolicLink())
      return this.#skip(path, `It is a link to ${this.#nameOf(real)}. Links are followed only when named.`);
    if (!stats.isFile()) return this.#skip(path, SPECIAL);
    if (entry.name.startsWith("~$")) return this.#skip(path, "It is the lock file of an open office document.");
    if (entry.name !== ".gitignore") this.#take(path, real, stats.size, false);
  }

  #take(path: string, real: string, bytes: number, named: boolean): void {
    if (hasSecretName(path) || hasSecretName(real)) {
      this.#skip(path, SECRET);
      return;
    }
    const known = this.#files.get(real);
    if (known) known.named ||= named;
    else this.#files.set(real, { name: this.#nameOf(path), path: real, bytes, named });
    if (this.#files.size > LIMITS.files)
      throw new InputError(`There are more than ${figure(LIMITS.files)} files. Give narrower folders or globs.`);
  }

  #skip(path: string, reason: string, suffix = ""): void {
    this.#skipped.set(this.#nameOf(path) + suffix, reason);
  }

  /** Relative, unless that means climbing to the root of the disk. */
  #nameOf(path: string): string {
    const way = relative(this.cwd, path);
    return slashed(isInside(this.cwd, path) || way.length < path.length ? way : path);
  }
}
