import { useState } from 'react';

import { Search } from '../kit/filters';
import { t } from '../language';

const atOnce = 50;

/** Leaves out case, accents and punctuation, as the server's searches do. */
const plain = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|\p{P}/gu, '')
    .normalize();

/** Shows a long order's items a part at a time, with a search above them and a button for more below. */
export function useFoldedItems<Item extends { name: string; sku: string }>(
  items: Item[],
  mustShow: (item: Item) => boolean = () => false,
) {
  const [{ search, limit }, setState] = useState({ search: '', limit: atOnce });
  const words = plain(search).split(/\s+/);
  const matches = items.filter(({ name, sku }) => words.every((word) => plain(`${name} ${sku}`).includes(word)));
  const first = new Set(matches.slice(0, limit));
  return {
    shown: items.filter((item) => first.has(item) || mustShow(item)),
    above: items.length > atOnce && (
      <Search
        label={t('Find in this order')}
        value={search}
        onSearch={(next) => setState({ search: next, limit: atOnce })}
      />
    ),
    below: matches.length > limit && (
      <div className="actions">
        <small>{t('{shown, number} of {all, number}', { shown: limit, all: matches.length })}</small>
        <button type="button" onClick={() => setState({ search, limit: limit * 4 })}>
          {t('Show more')}
        </button>
      </div>
    ),
  };
}
