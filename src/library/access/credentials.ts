import { OPERATOR } from "../../core/journal.js";
import type { AccessStore, Credential } from "../../core/store.js";
import { hashOf, newSecret } from "./secrets.js";

export const SESSION_SECONDS = 30 * 86_400;
const LINK_MS = 3_600_000;

/** Tells a server who holds a secret, and swaps tokens and links for sessions. */
export class Credentials {
  /** A link lives only here, so none outlasts its process. */
  readonly #linksUntil = new Map<string, number>();

  constructor(private readonly store: AccessStore) {}

  async nameFor(kind: Credential["kind"], secret: string): Promise<string | null> {
    const found = await this.store.findCredential(hashOf(secret));
    const stands = found?.kind === kind && (found.expiresAt === null || Date.parse(found.expiresAt) > Date.now());
    return stands ? found.name : null;
  }

  newLinkCode(): string {
    const code = newSecret();
    this.#linksUntil.set(hashOf(code), Date.now() + LINK_MS);
    return code;
  }

  async redeemLink(code: string): Promise<string | null> {
    const until = this.#linksUntil.get(hashOf(code)) ?? 0;
    this.#linksUntil.delete(hashOf(code));
    return until > Date.now() ? this.#openSession(OPERATOR) : null;
  }

  async redeemToken(pasted: string): Promise<string | null> {
    const token = pasted.trim();
    const name = await this.nameFor("token", token);
    if (name === null) return null;
    const session = await this.#openSession(name);
    // A revocation between the two steps would have missed this session.
    return (await this.nameFor("token", token)) === null ? null : session;
  }

  async endSession(session: string): Promise<void> {
    if (await this.nameFor("session", session)) await this.store.removeCredential(hashOf(session));
  }

  async #openSession(name: string): Promise<string> {
    const session = newSecret();
    const createdAt = new Date().toISOString();
    const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000).toISOString();
    await this.store.addCredential({ hash: hashOf(session), name, kind: "session", createdAt, expiresAt });
    return session;
  }
}
