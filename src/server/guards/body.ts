import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import pLimit from "p-limit";
import { MEGABYTE, megabytes } from "../../evidence/limits.js";
import type { ServerEnv } from "../context.js";
import { Problem } from "../problem.js";

export const MOST_BODY_BYTES = 25 * MEGABYTE;
const MOST_PLAIN_BYTES = MEGABYTE;
const MOST_DEPTH = 16;
const MOST_VALUES = 10_000;

const TAKES_DOCUMENTS = /^\/api\/(runs|estimate|runs\/[^/]+\/(revisits|estimate))$/;

/** A large body waits unread for its turn, which bounds the memory that uploads take. */
const fewAtOnce = pLimit(3);

export const limitBody: MiddlewareHandler<ServerEnv> = async (c, next) => {
  const { path } = c.req;
  const isUpload = path !== "/sign-in" && /^multipart\//i.test(c.req.header("Content-Type") ?? "");
  // A stranger reaches the open paths, and could hold every turn with bodies that never end.
  const mayBeLarge = c.var.caller !== undefined && (isUpload || TAKES_DOCUMENTS.test(path));
  const maxSize = mayBeLarge ? MOST_BODY_BYTES : MOST_PLAIN_BYTES;
  const onError = (): never => {
    throw new Problem("too-large", `This request may hold at most ${megabytes(maxSize)}. Send less.`);
  };
  const read = (): Promise<unknown> => bodyLimit({ maxSize, onError })(c, next);
  const bytes = c.req.header("Transfer-Encoding") ? maxSize : Number(c.req.header("Content-Length") ?? 0);
  await (bytes > MOST_PLAIN_BYTES && bytes <= maxSize ? fewAtOnce(read) : read());
};

/** Before parsing, which would spend far more memory on such a text than its size suggests. */
function checkShape(json: string): void {
  let [depth, values, quoted] = [0, 0, false];
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') quoted = !quoted;
    else if (quoted) index += Number(character === "\\");
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
    else if (character === ",") values++;
    if (depth > MOST_DEPTH || values > MOST_VALUES) {
      throw new Problem("too-large", `JSON may be ${MOST_DEPTH} levels deep and hold 10,000 values. Send less.`);
    }
  }
}

export const onlyJson: MiddlewareHandler = async (c, next) => {
  const text = await c.req.text();
  if (text !== "" && !/^application\/json\s*(;|$)/i.test(c.req.header("Content-Type") ?? "")) {
    throw new Problem("wrong-type", 'Send JSON, with the header "Content-Type: application/json".');
  }
  checkShape(text);
  // Many clients name the type even when they have nothing to send.
  if (text === "") c.req.raw.headers.delete("Content-Type");
  await next();
};
