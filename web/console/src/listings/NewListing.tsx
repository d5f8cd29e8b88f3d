import { useState } from 'react';
import { useNavigate } from 'react-router';

import { SendForm } from '../attempts/senders';
import { graphql } from '../gql';
import { useDraft } from '../kit/draft';
import { Check } from '../kit/fields';
import { Card, Page } from '../kit/parts';
import { t } from '../language';
import { ListingFields, tagsIn, textsOf } from './ListingFields';
import { emptyPlan } from './plan';
import { VariantFields, variantsIn } from './VariantFields';

const createListing = graphql(`
  mutation ListingCreate($input: ListingInput!) {
    listingCreate(input: $input) {
      id
    }
  }
`);

const emptyDraft = { ...emptyPlan, title: '', handle: '', description: '', tags: '', published: false };

export function NewListing() {
  const navigate = useNavigate();
  const { draft, change, mark } = useDraft('listing', emptyDraft);
  // The fields keep their own text, so they are made anew when the draft is discarded.
  const [fields, setFields] = useState({ key: 0, drafted: Boolean(mark.revision) });
  if (fields.drafted !== Boolean(mark.revision))
    setFields({ key: fields.key + Number(fields.drafted), drafted: !fields.drafted });
  return (
    <Page
      title={t('New listing')}
      actions={mark.revision && <button onClick={() => change(null)}>{t('Start over')}</button>}
    >
      <SendForm
        title={t('New listing')}
        submit={t('Save')}
        mutation={createListing}
        draft={mark}
        beside={<small>{t('Pictures are added after saving.')}</small>}
        onSubmit={async (form, send) => {
          const texts = textsOf(form);
          const input = { ...texts, ...variantsIn(form), tags: tagsIn(texts.tags), published: draft.published };
          await navigate(`/listings/${(await send({ input })).listingCreate.id}`, { replace: true });
        }}
      >
        <Card key={fields.key}>
          <ListingFields isNew start={draft} onChange={change} />
          <VariantFields title={draft.title} plan={draft} onChange={change} />
          <Check
            label={t('Publish it now')}
            checked={draft.published}
            onChange={({ target }) => change({ published: target.checked })}
          />
        </Card>
      </SendForm>
    </Page>
  );
}
