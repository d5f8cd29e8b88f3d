import { type ReactNode, useEffect } from 'react';

import { canSign } from '../../../client/signature.js';
import { t } from '../language';
import { LanguageSwitch } from '../language/LanguageSwitch';

export const product = 'Niaga';

/** The frame of a page that belongs to no shop. */
export function Doorway({ title, children }: { title: string; children: ReactNode }) {
  useEffect(() => {
    document.title = `${title} · ${product}`;
  }, [title]);
  return (
    <main className="doorway">
      <div className="heading">
        <p className="brand">{product}</p>
        <LanguageSwitch />
      </div>
      <div className="card">
        <h1>{title}</h1>
        {canSign() ? (
          children
        ) : (
          <p>{t('The console signs its requests, which browsers allow only over HTTPS or on localhost.')}</p>
        )}
      </div>
    </main>
  );
}
