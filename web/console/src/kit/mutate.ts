import { useRef } from 'react';
import type { AnyVariables, TypedDocumentNode } from 'urql';

import { useShop } from '../session/shop';
import { dataOf, Failure } from './failure';

/**
 * Returns a function that sends a mutation. While a mutation's outcome is unknown it keeps
 * its idempotency key, so that pressing the button again cannot do the thing twice.
 */
export function useMutate(fixedKey?: string) {
  const { client, refresh } = useShop();
  const unsettled = useRef(new Map<unknown, string>());

  return async <Data, Variables extends AnyVariables>(
    mutation: TypedDocumentNode<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data> => {
    const key = fixedKey ?? unsettled.current.get(mutation) ?? crypto.randomUUID();
    const result = await client.mutation(mutation, variables, {
      fetchOptions: { headers: { 'Idempotency-Key': key } },
    });
    const failure = result.error && Failure.from(result.error);
    if (failure?.outcomeUnknown) unsettled.current.set(mutation, key);
    else unsettled.current.delete(mutation);
    refresh();

    if (failure?.code === 'IDEMPOTENCY_KEY_CONFLICT') {
      throw new Failure({ message: 'Your earlier try went through after all. Check it before you send another.' });
    }
    return dataOf(result);
  };
}
