/**
 * Returns a `fetch` for `/shop/{slug}/graphql` that needs no secret. Queries go unsigned, those for the catalog by GET
 * so that they can be cached. Mutations are signed with a guest key, which it gets and renews by itself.
 *
 * @param {StorefrontOptions} [options]
 * @returns {typeof fetch}
 */
export function createStorefrontFetch({ storage, maxAttempts, fetch: send }?: StorefrontOptions): typeof fetch;
export type StorefrontOptions = {
  /**
   * Keeps the guest key across reloads: `sessionStorage` or `localStorage`. Without it, the key is kept in memory.
   */
  storage?:
    | {
        getItem(name: string): string | null;
        setItem(name: string, value: string): void;
      }
    | undefined;
  /**
   * Counts the first attempt too: 5 by default, and 1 never retries.
   */
  maxAttempts?: number | undefined;
  /**
   * Sends each attempt.
   */
  fetch?: ((request: Request) => Promise<Response>) | undefined;
};
