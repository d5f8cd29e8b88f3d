import { useEffect, useRef } from 'react';

import { useSteadyQuery } from '../kit/query';
import { useShop } from '../session/shop';
import { orderQuery, outlineQuery } from './queries';

const manyLines = 200;

/**
 * Like useData, but a long order is read again only if its outline has changed.
 * Reading 2,000 lines after every change in a busy shop would take most of the shop's rate limit.
 */
export function useOrder(id: string) {
  const { ask, changes } = useShop();
  const loaded = useSteadyQuery(orderQuery, { id });
  const { reload } = loaded;
  const outlineFirst = !loaded.failure && (loaded.data?.order?.items.length ?? 0) > manyLines;
  const lastOutline = useRef('');
  useEffect(() => {
    const reloadIfChanged = async () => {
      const outline = JSON.stringify(await ask(outlineQuery, { id }));
      if (outline !== lastOutline.current) reload();
      lastOutline.current = outline;
    };
    const onChange = outlineFirst ? () => void reloadIfChanged().catch(reload) : reload;
    changes.addEventListener('change', onChange);
    return () => changes.removeEventListener('change', onChange);
  }, [ask, changes, id, outlineFirst, reload]);
  return loaded;
}
