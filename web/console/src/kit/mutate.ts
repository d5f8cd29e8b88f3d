import type { AnyVariables, TypedDocumentNode } from 'urql';

import { useShop } from '../session/shop';
import { dataOf, Failure } from './failure';

/** The variables that say what a mutation acts on. */
const targetFields = ['input', 'id', 'userId', 'endpointId', 'orderId', 'code'];

/**
 * Returns a function that sends a mutation. A mutation of one target keeps its idempotency key until it
 * is known to have succeeded, so that trying again, even from another page, cannot do the thing twice.
 */
export function useMutate() {
  const shop = useShop();

  return async <Data, Variables extends AnyVariables>(
    mutation: TypedDocumentNode<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data> => {
    const action = JSON.stringify(mutation.definitions) + JSON.stringify(variables, targetFields);
    const earlierKey = shop.unsettledKeys.get(action);
    const key = earlierKey ?? crypto.randomUUID();
    shop.unsettledKeys.set(action, key);

    const result = await shop.client.mutation(mutation, variables, {
      fetchOptions: { headers: { 'Idempotency-Key': key } },
      fetch: async (input, init) => {
        const response = await shop.fetch(input, init);
        if (earlierKey && response.headers.has('Idempotent-Replayed')) {
          shop.notify('Your earlier try had gone through, so nothing was done a second time.');
        }
        return response;
      },
    });
    shop.refresh();
    const failure = result.error && Failure.from(result.error);
    if (failure && failure.code !== 'IDEMPOTENCY_KEY_CONFLICT') {
      failure.message = failure.message.replace(/(\d+) minor units/g, (_, amount) => shop.money(Number(amount)));
      throw failure;
    }
    shop.unsettledKeys.delete(action);
    if (failure)
      throw new Failure({
        message: 'Your earlier try had gone through, so this one was not made. Check it before you send this again.',
      });
    return dataOf(result);
  };
}
