import { Card } from '../kit/parts';
import { t } from '../language';
import { useShop } from '../session/shop';
import { Entries } from './Entries';

/** One entity's part of the audit log, for those who may read it. */
export function History({ entityId }: { entityId: string }) {
  return (
    useShop().can('ADMIN') && (
      <Card title={t('History')}>
        <Entries filter={{ entityId }} compact />
      </Card>
    )
  );
}
