import { useState } from 'react';

import { mistake } from '../kit/failure';
import { Check, Field, Group } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';

export interface EndpointSettings {
  url: string;
  /** Sorted, so that two lists can be compared. Empty means all but the catalog events. */
  eventTypes: string[];
}

const hasAll = (chosen: string[], eventTypes: string[]) => eventTypes.every((type) => chosen.includes(type));

export function describeEvents(chosen: string[], eventTypes: string[]) {
  if (chosen.length === 0) return t('Every event but those of products, listings, stock and customers');
  return hasAll(chosen, eventTypes) ? t('Every event') : chosen.join(', ');
}

export function EndpointFields({ eventTypes, endpoint }: { eventTypes: string[]; endpoint?: EndpointSettings }) {
  const chosen = endpoint?.eventTypes ?? [];
  const [withCatalog, setWithCatalog] = useState(hasAll(chosen, eventTypes));
  const [every, setEvery] = useState(withCatalog || chosen.length === 0);
  return (
    <>
      <Field label={t('URL')} name="url" type="url" defaultValue={endpoint?.url} required />
      <Group label={t('Events')} name="eventTypes" show={(theirs) => describeEvents(theirs as string[], eventTypes)}>
        <Check
          label={t('Every event')}
          name="every"
          checked={every}
          onChange={({ target }) => setEvery(target.checked)}
        />
        {every && (
          <Check
            label={t('Also those of products, listings, stock and customers')}
            name="withCatalog"
            checked={withCatalog}
            onChange={({ target }) => setWithCatalog(target.checked)}
          />
        )}
        {every && withCatalog && eventTypes.map((type) => <input key={type} type="hidden" name="type" value={type} />)}
        {!every && (
          <div className="choices">
            {eventTypes.map((type) => (
              <Check key={type} label={type} name="type" value={type} defaultChecked={chosen.includes(type)} />
            ))}
          </div>
        )}
      </Group>
    </>
  );
}

export function endpointOf(form: Values): EndpointSettings {
  const eventTypes = form.all('type').sort();
  if (eventTypes.length === 0 && !form.checked('every')) throw mistake(t('Choose at least one event.'), 'eventTypes');
  return { url: form.text('url'), eventTypes };
}
