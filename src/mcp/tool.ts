import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { CallToolResult, McpServer, ServerContext } from "@modelcontextprotocol/server";
import { z } from "zod";
import { InputError, messageOf, StorageError } from "../core/errors.js";
import { plain } from "../views/text.js";
import { Pages } from "./pages.js";

/** Where the server works. */
export interface Place {
  home: string | undefined;
  cwd: string;
}

/** What a tool is given beside its arguments. */
export interface Call {
  /** Options for any function of the library. */
  place: Place;
  /** Aborts when the client gives up on this call. */
  signal: AbortSignal;
  /** Heard by clients that asked for progress. */
  progress(message: string): void;
}

interface ToolDefinition<Shape extends z.ZodRawShape> {
  title: string;
  description: string;
  input: Shape;
  /** `reads` changes nothing, `writes` changes the store, `destroys` does so for good, and `asks` sends text to models. */
  effect: "reads" | "writes" | "destroys" | "asks";
}

export const RunId = z.string().max(100).describe("The run's id, or an unambiguous start of it.");

/** Every tool takes this as `project`, because a project may keep a journal of its own. */
const Project = z
  .string()
  .optional()
  .describe("Absolute path, if not the server's own project. Its files, council.yaml and journal apply.");

/** The library's remedies name commands and flags, which an agent knows as tools and arguments. */
export function inToolTerms(message: string): string {
  return message
    .replace(
      /"council (list|next|resume)(?: (\w+))?"/g,
      (_, tool, id) => `council_${tool}${id ? ` with id ${id}` : ""}`,
    )
    .replaceAll("--budget none", '"budget": null')
    .replaceAll("--max-tokens none", '"maxTokens": null')
    .replaceAll("--max-tokens", '"maxTokens"')
    .replace(/--(context|budget|model|out|force|mode|dry-run)\b/g, (_, flag) => `"${flag.replace("-run", "Run")}"`);
}

export function checkProject(folder: string): string {
  if (isAbsolute(folder) && statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new InputError(`"project" must be the absolute path of a folder that exists, and ${folder} is not.`);
}

/** Registers tools so that every result is text, fits a page, and turns an error into its remedy. */
export class Toolbox {
  readonly pages = new Pages();
  /** Where each run that was met in another project lives, so that later calls need only its id. */
  private readonly elsewhere = new Map<string, Place>();

  constructor(
    private readonly server: McpServer,
    private readonly place: Place,
  ) {}

  add<Shape extends z.ZodRawShape>(
    name: string,
    { title, description, input, effect }: ToolDefinition<Shape>,
    handle: (args: z.output<z.ZodObject<Shape>>, call: Call) => Promise<string | string[]>,
  ): void {
    const schema = z.strictObject({ ...input, project: Project });
    const annotations = {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "destroys",
      openWorldHint: effect === "asks",
    };
    // The SDK's own complaint about arguments is neither paged nor a remedy, so it is left only to publish the schema.
    const inputSchema = { "~standard": { ...schema["~standard"], validate: (value: unknown) => ({ value }) } };
    this.server.registerTool(name, { title, description, inputSchema, annotations }, async (given, context) => {
      try {
        const parsed = schema.safeParse(given);
        if (!parsed.success) {
          const takes = Object.keys(schema.shape).join(", ");
          throw new InputError(
            `${z.prettifyError(parsed.error)}\nCorrect that and call again. ${name} takes: ${takes}.`,
          );
        }
        const place = this.placeFor(parsed.data as { id?: string; project?: string });
        const call = { place, signal: context.mcpReq.signal, progress: progressFor(context) };
        const result = await handle(parsed.data as z.output<z.ZodObject<Shape>>, call);
        const id = /^id: (.+)/.exec(String(result))?.[1];
        if (id && place !== this.place) this.elsewhere.set(id, place);
        return resultOf(Array.isArray(result) ? result : this.pages.first(plain(result)));
      } catch (error) {
        const expected = error instanceof InputError || error instanceof StorageError;
        const message = expected ? inToolTerms(error.message) : `Council met an unexpected error: ${messageOf(error)}`;
        return { ...resultOf(this.pages.first(plain(message))), isError: true };
      }
    });
  }

  private placeFor({ id, project }: { id?: string; project?: string }): Place {
    if (project) return { ...this.place, cwd: checkProject(project) };
    return this.elsewhere.get(id ?? "") ?? this.place;
  }
}

function resultOf(texts: string[]): CallToolResult {
  return { content: texts.map((text) => ({ type: "text", text })) };
}

function progressFor({ mcpReq }: ServerContext): Call["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message: plain(message) };
    // A client that has gone needs no progress.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
