import { useState } from 'react';

import { mistake } from '../kit/failure';
import { Check, Field, Group } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';

export interface EndpointSettings {
  url: string;
  /** Sorted, so that two lists can be compared. Empty means every event. */
  eventTypes: string[];
}

export function EndpointFields({ eventTypes, endpoint }: { eventTypes: string[]; endpoint?: EndpointSettings }) {
  const [every, setEvery] = useState(!endpoint?.eventTypes.length);
  return (
    <>
      <Field label={t('URL')} name="url" type="url" defaultValue={endpoint?.url} required />
      <Group label={t('Events')} name="eventTypes" show={(theirs) => String(theirs) || t('Every event')}>
        <Check
          label={t('Every event')}
          name="every"
          checked={every}
          onChange={({ target }) => setEvery(target.checked)}
        />
        {!every && (
          <div className="choices">
            {eventTypes.map((type) => (
              <Check
                key={type}
                label={type}
                name="type"
                value={type}
                defaultChecked={endpoint?.eventTypes.includes(type)}
              />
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
