import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { Problem, retryAfter } from "../problem.js";

/** Returns a function that counts one more for a key, and throws past the limit. */
export function perMinute(points: number, what: string): (key: string) => Promise<unknown> {
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return (key) =>
    limiter.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      const message = `The limit is ${points} ${what} a minute. Wait a little, then try again.`;
      throw new Problem("rate-limit", message, retryAfter(msBeforeNext));
    });
}
