import { FormButton } from '../attempts/senders';
import { graphql } from '../gql';
import { CopyButton } from '../kit/Dialog';
import { Card, OutsideLink } from '../kit/parts';
import { t } from '../language';
import { useShop } from '../session/shop';
import type { Order } from './order';
import { whatsAppLink } from './whatsapp';

const replaceLink = graphql(`
  mutation OrderLinkReplace($id: ID!) {
    orderLinkReplace(id: $id) {
      id
    }
  }
`);

export function BuyerLink({ order }: { order: Order }) {
  const { tenant, time } = useShop();
  const { id, url, linkReplacedAt } = order;
  return (
    <Card title={t('Link for the buyer')}>
      <small>
        {t('Anyone who has it can see this order and pay for it.')}{' '}
        <span role="status">{linkReplacedAt && t('It was replaced on {time}.', { time: time(linkReplacedAt) })}</span>
      </small>
      <div className="actions">
        <CopyButton label={t('Copy link')} text={url} />
        <OutsideLink label={t('Share on WhatsApp')} href={whatsAppLink(order, tenant)} />
        <OutsideLink label={t('Open')} href={url} />
        <FormButton label={t('Replace link')} look="danger" mutation={replaceLink} onSubmit={(_, send) => send({ id })}>
          <p>{t('The old link stops working at once, for the buyer too. Send them the new one.')}</p>
        </FormButton>
      </div>
    </Card>
  );
}
