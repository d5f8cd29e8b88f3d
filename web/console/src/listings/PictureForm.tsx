import { type ReactNode, useState } from 'react';
import type { AnyVariables } from 'urql';

import { SendForm, type Sends } from '../attempts/senders';
import type { ImageInput } from '../gql/graphql';
import { found } from '../kit/failure';
import { Field, Select } from '../kit/fields';
import type { Values } from '../kit/values';
import { t } from '../language';
import { prepareUpload } from './upload';

interface Props<Data, Variables> extends Sends<Data, Variables> {
  title: string;
  variables: (picture: ImageInput, form: Values) => NoInfer<Variables>;
  finish: () => void;
  children?: ReactNode;
}

/** Takes a picture as a file or an address, and sends it. */
export function PictureForm<Data, Variables extends AnyVariables>(props: Props<Data, Variables>) {
  const { title, mutation, variables, finish, children } = props;
  const [source, setSource] = useState('file');
  const [file, setFile] = useState<File>();
  return (
    <SendForm
      {...{ title, mutation }}
      submit={t('Save')}
      onEnd={finish}
      onCancel={finish}
      onSubmit={async (form, send) => {
        const picture = source === 'url' ? { url: form.text('url') } : { base64: await prepareUpload(found(file)) };
        await send(variables(picture, form));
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
      {children}
    </SendForm>
  );
}
