import { InputError } from "../../core/errors.js";
import { OPERATOR } from "../../core/journal.js";
import type { CommonOptions } from "../options.js";
import { withWorkspace } from "../workspace.js";
import { hashOf, newSecret } from "./secrets.js";

const folded = (name: string): string => name.normalize("NFKC").trim().toLowerCase();

function checkName(given: string): string {
  const name = folded(given);
  if (name === OPERATOR || name === "you") throw new InputError(`The name "${name}" is reserved. Choose another.`);
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N} .@_'-]{0,63}$/u.test(name)) return name;
  throw new InputError("A token's name has up to 64 letters, digits, spaces or . @ _ ' - and starts with no sign.");
}

/** The token cannot be shown again. Its name marks what is asked and recorded with it. */
export function createToken(given: string, options: CommonOptions = {}): Promise<{ name: string; token: string }> {
  return withWorkspace(options, async ({ store }) => {
    const [name, token] = [checkName(given), `council_${newSecret()}`];
    const credential = { hash: hashOf(token), name, createdAt: new Date().toISOString(), expiresAt: null };
    if (await store.addCredential({ ...credential, kind: "token" })) return { name, token };
    throw new InputError(`There is a token named ${name} already. Revoke it first, or choose another name.`);
  });
}

export function listTokens(options: CommonOptions = {}): Promise<{ name: string; createdAt: string }[]> {
  return withWorkspace(options, async ({ store }) => {
    return (await store.listTokens()).map(({ name, createdAt }) => ({ name, createdAt }));
  });
}

/** Also ends the sessions and streams that the token opened. The name `operator` ends those of printed links. */
export function revokeToken(given: string, options: CommonOptions = {}): Promise<{ name: string }> {
  return withWorkspace(options, async ({ store }) => {
    const name = folded(given);
    if ((await store.revokeCredentials(name)) || name === OPERATOR) return { name };
    throw new InputError(`No token is named "${given}". "council token list" shows them.`);
  });
}
