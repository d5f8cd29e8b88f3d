import { useState } from 'react';

import { SendForm } from '../attempts/senders';
import { graphql } from '../gql';
import { DialogButton } from '../kit/Dialog';
import { found } from '../kit/failure';
import { Field, Select } from '../kit/fields';
import { t } from '../language';
import { prepareUpload } from './upload';

const addImage = graphql(`
  mutation ListingImageAdd($id: ID!, $input: ImageInput!) {
    listingImageAdd(id: $id, input: $input) {
      id
    }
  }
`);

export function AddPicture({ id, offered }: { id: string; offered: boolean }) {
  return (
    <DialogButton label={t('Add a picture')} offered={offered}>
      {(finish) => <PictureForm {...{ id, finish }} />}
    </DialogButton>
  );
}

function PictureForm({ id, finish }: { id: string; finish: () => void }) {
  const [source, setSource] = useState('file');
  const [file, setFile] = useState<File>();
  return (
    <SendForm
      title={t('Add a picture')}
      submit={t('Save')}
      mutation={addImage}
      onEnd={finish}
      onCancel={finish}
      onSubmit={async (form, send) => {
        const picture = source === 'url' ? { url: form.text('url') } : { base64: await prepareUpload(found(file)) };
        await send({ id, input: { ...picture, alt: form.optional('alt') } });
      }}
    >
      <Select
        label={t('Source')}
        options={[
          ['file', t('A file on this device')],
          ['url', t('An address on the web')],
        ]}
        value={source}
        onChange={({ target }) => setSource(target.value)}
      />
      {source === 'url' ? (
        <Field
          key="url"
          label={t('URL')}
          name="url"
          type="url"
          required
          hint={t('Type an address that starts with https://.')}
        />
      ) : (
        <Field
          key="file"
          label={t('Picture file')}
          name="base64"
          type="file"
          accept="image/jpeg,image/png,image/webp"
          required
          hint={t('JPEG, PNG or WebP. A large photo is made smaller before it is sent.')}
          onChange={({ target }) => setFile(target.files?.[0])}
        />
      )}
      <Field label={t('What it shows')} name="alt" hint={t('For those who cannot see it.')} />
    </SendForm>
  );
}
