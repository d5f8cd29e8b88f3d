import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { DialogButton } from '../kit/Dialog';
import { Card } from '../kit/parts';
import { Empty } from '../kit/states';
import { t } from '../language';
import { Picture } from '../listings/Picture';
import { PictureForm } from '../listings/PictureForm';

const setLogo = graphql(`
  mutation TenantLogoSet($input: ImageInput) {
    tenantLogoSet(input: $input) {
      id
    }
  }
`);

export function Logo({ url }: { url?: string | null }) {
  const title = t('Choose a logo');
  return (
    <Card
      title={t('Logo')}
      actions={
        <>
          <FormButton
            label={t('Remove')}
            title={t('Remove the logo')}
            look="danger"
            offered={Boolean(url)}
            mutation={setLogo}
            onSubmit={(_, send) => send({ input: null })}
          />
          <DialogButton label={title}>
            {(finish) => <PictureForm {...{ title, finish }} mutation={setLogo} variables={(input) => ({ input })} />}
          </DialogButton>
        </>
      }
    >
      {url ? (
        <div className="logo">
          <Picture image={{ url, alt: t('Logo') }} />
        </div>
      ) : (
        <Empty>{t('The shop has no logo.')}</Empty>
      )}
    </Card>
  );
}
