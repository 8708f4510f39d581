/**
 * The chance that luck alone yields any finding is held to 5%. Each kind of finding has a share, which it
 * divides among the tests that it runs.
 */
export const LUCK = { pool: 0.0075, lean: 0.005, specialist: 0.02, assumption: 0.0175 };
