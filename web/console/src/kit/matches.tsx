import { useState } from 'react';

import { t } from '../language';

const few = 6;
const largestPage = 100;

/** The state of a picker, which offers a few matches and more on request. Show `more` when matches are left out. */
export function useMatches() {
  const [{ search, limit }, setState] = useState({ search: '', limit: few });
  const more =
    limit < largestPage ? (
      <button
        type="button"
        className="quiet"
        onClick={() => setState({ search, limit: Math.min(limit * 5, largestPage) })}
      >
        {t('Show more')}
      </button>
    ) : (
      <small>{t('There are more. Type more words to find them.')}</small>
    );
  return { search, limit, more, setSearch: (words: string) => setState({ search: words, limit: few }) };
}
