/**
 * Gives each mutation its idempotency key. Put it before any link that retries: below one, each retry would be
 * a new call of `fetch` with a new key, and so a second order.
 *
 * @type {ApolloLink}
 */
export const idempotencyLink: ApolloLink;
import { ApolloLink } from '@apollo/client/link';
