import { graphql } from '../gql';
import { DialogButton } from '../kit/Dialog';
import { Field } from '../kit/fields';
import { t } from '../language';
import { PictureForm } from './PictureForm';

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
      {(finish) => (
        <PictureForm
          title={t('Add a picture')}
          mutation={addImage}
          variables={(picture, form) => ({ id, input: { ...picture, alt: form.optional('alt') } })}
          finish={finish}
        >
          <Field label={t('What it shows')} name="alt" hint={t('For those who cannot see it.')} />
        </PictureForm>
      )}
    </DialogButton>
  );
}
