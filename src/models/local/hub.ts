import { InputError, messageOf } from "../../core/errors.js";
import type { ModelContext } from "../../core/model.js";

export interface HubFile {
  repo: string;
  revision: string;
  file: string;
}

const LOOKUP_TIMEOUT_MS = 30_000;

/** Hugging Face, or the mirror at `HF_ENDPOINT`. It only reads, which is all that mirrors allow. */
export class Hub {
  private readonly endpoint: URL;
  private readonly authorization: Record<string, string>;
  private readonly signal: AbortSignal;

  constructor({ env, signal }: Pick<ModelContext, "env" | "signal">) {
    const endpoint = URL.parse(`${(env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "")}/`);
    // `fetch` would quote a bad address or header, secret and all, so both are checked here.
    if (endpoint === null || !/^https?:$/.test(endpoint.protocol) || endpoint.username || endpoint.password) {
      throw new InputError("HF_ENDPOINT must be an http or https address, without a user name or password.");
    }
    const token = env.HF_TOKEN?.trim();
    if (token && !/^[!-~]+$/.test(token)) throw new InputError("HF_TOKEN holds characters that no token has.");
    this.endpoint = endpoint;
    this.authorization = token ? { authorization: `Bearer ${token}` } : {};
    this.signal = signal;
  }

  /** The name of the repository's GGUF file at that quantisation. */
  async fileFor(repo: string, quantisation: string): Promise<string> {
    // The hub names the file only to this user agent.
    const response = await this.request(`v2/${repo}/manifests/${quantisation}`, { "user-agent": "llama-cpp" });
    if (!response.ok) throw await this.refusal(response, `${repo} as a ${quantisation} GGUF file`);
    const manifest = (await response.json().catch(() => null)) as { ggufFile?: { rfilename?: unknown } } | null;
    const file = manifest?.ggufFile?.rfilename;
    if (typeof file === "string") return file;
    throw new InputError(`${this.endpoint.host} names no GGUF file in ${repo}. Name one: local:hf:${repo}/FILE.gguf`);
  }

  /** The file's SHA-256, which the hub states in its redirect to the storage server. */
  async checksumOf(file: HubFile): Promise<string | undefined> {
    const response = await this.request(pathOf(file), {}, { method: "HEAD", redirect: "manual" });
    return response.headers.get("x-linked-etag")?.match(/\b[0-9a-f]{64}\b/)?.[0];
  }

  /** The file from `offset` on, or all of it with status 200. Status 416 means that nothing lies past `offset`. */
  async read(file: HubFile, offset: number, signal: AbortSignal): Promise<Response> {
    const headers = { "accept-encoding": "identity", ...(offset > 0 && { range: `bytes=${offset}-` }) };
    const response = await this.request(pathOf(file), headers, { signal });
    if (response.ok || (response.status === 416 && offset > 0)) return response;
    throw await this.refusal(response, `${file.repo}/${file.file}`);
  }

  private async request(path: string, headers: Record<string, string>, init: RequestInit = {}): Promise<Response> {
    try {
      return await fetch(new URL(path, this.endpoint), {
        signal: AbortSignal.any([this.signal, AbortSignal.timeout(LOOKUP_TIMEOUT_MS)]),
        headers: { ...headers, ...this.authorization },
        ...init,
      });
    } catch (error) {
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      const reason = cause?.code ?? messageOf(cause ?? error);
      throw new Error(`${this.endpoint.host} could not be reached (${reason}). Check the connection or HF_ENDPOINT.`);
    }
  }

  private async refusal(response: Response, what: string): Promise<Error> {
    await response.body?.cancel();
    const answer = `${this.endpoint.host} answered ${response.status} for ${what}.`;
    if (response.status === 429 || response.status >= 500) return new Error(`${answer} Try again later.`);
    if (response.status !== 401 && response.status !== 403) return new InputError(`${answer} Check the name.`);
    return new InputError(`${answer} The name is wrong, the network blocks it, or it needs a valid HF_TOKEN.`);
  }
}

function pathOf({ repo, revision, file }: HubFile): string {
  return `${repo}/resolve/${revision}/${file.split("/").map(encodeURIComponent).join("/")}`;
}
