import { useState } from 'react';

import { Field, TextArea } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';

/** A listing's own fields as they are typed. An edit compares them so, which spares a tag that holds a comma. */
export type Texts = Record<'title' | 'handle' | 'description' | 'tags', string>;

interface FieldsProps {
  start: Texts;
  isNew?: boolean;
  onChange?: (edits: Partial<Texts>) => void;
}

export function ListingFields({ start, isNew, onChange }: FieldsProps) {
  const [first] = useState(start);
  const control = (name: keyof Texts) => ({
    name,
    defaultValue: first[name],
    onChange: ({ target }: { target: { value: string } }) => onChange?.({ [name]: target.value }),
  });
  return (
    <>
      <Field
        label={t('Title')}
        hint={t('Carts and orders show the name of the product, which a new title does not change.')}
        required
        {...control('title')}
      />
      <TextArea label={t('Description')} {...control('description')} />
      <div className="fields">
        <Field label={t('Tags')} hint={t('With commas between them.')} {...control('tags')} />
        <Field
          label={t('Handle')}
          required={!isNew}
          hint={
            isNew
              ? t('Its name in links. If empty, it is made from the title.')
              : t('Links with the old handle stop working.')
          }
          {...control('handle')}
        />
      </div>
    </>
  );
}

export function textsOf(form: Values): Texts {
  return {
    title: form.text('title'),
    handle: form.text('handle'),
    description: form.text('description'),
    tags: form.text('tags'),
  };
}

export const tagsIn = (text: string) =>
  text
    .split(',')
    .map((tag) => tag.trim())
    .filter(Boolean);
