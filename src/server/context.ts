import type { HttpBindings } from "@hono/node-server";

export interface Caller {
  /** A token's name, or `operator` for whoever followed the printed link. */
  name: string;
  /** Whether the token or session that made this request still stands. */
  isValid(): Promise<boolean>;
  /** Aborts when this request's response has ended, or its connection has. */
  gone: AbortSignal;
}

export interface ServerEnv {
  Bindings: HttpBindings;
  Variables: {
    /** Set on every path but /sign-in, /assets/*, /healthz and /openapi.json, and unset in a refusal of a stranger. */
    caller: Caller;
    /** Swaps a token for a session cookie, or throws a `Problem`. */
    signIn(token: string): Promise<void>;
    signOut(): Promise<void>;
  };
}
