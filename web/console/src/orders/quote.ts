import { useCallback, useEffect, useRef, useState } from 'react';
import type { AnyVariables, TypedDocumentNode } from 'urql';

import { Failure } from '../kit/failure';
import { useShop } from '../session/shop';

const typingPause = 200;

export interface Quoted<Data> {
  /** The answer or the refusal for the form as it is now. There is neither while the server is being asked. */
  data?: Data;
  failure?: Failure;
  /** Asks at once, and shows the answer too. */
  askNow: () => Promise<Data>;
}

/** Asks what a form comes to, when its typing pauses and when the shop changes. Null is for a form that is not ready. */
export function useQuote<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
): Quoted<Data> {
  const { ask, changes } = useShop();
  const question = variables && JSON.stringify(variables);
  const [answer, setAnswer] = useState<{ question: unknown; data?: Data; failure?: Failure }>();
  const latest = useRef(question);

  const askNow = useCallback(async () => {
    const keep = (outcome: object) => {
      if (latest.current === question) setAnswer({ question, ...outcome });
    };
    try {
      const data = await ask(query, JSON.parse(question ?? '{}') as Variables);
      keep({ data });
      return data;
    } catch (error) {
      keep({ failure: Failure.from(error) });
      throw error;
    }
  }, [ask, query, question]);

  useEffect(() => {
    latest.current = question;
    if (!question) return;
    const askQuietly = () => void askNow().catch(() => undefined);
    const timer = setTimeout(askQuietly, typingPause);
    changes.addEventListener('change', askQuietly);
    return () => {
      clearTimeout(timer);
      changes.removeEventListener('change', askQuietly);
    };
  }, [askNow, changes, question]);

  return { ...(answer?.question === question && answer), askNow };
}
