import { Card } from '../kit/parts';
import { useShop } from '../session/shop';
import { Entries } from './Entries';

/** One entity's part of the audit log, for those who may read it. */
export function History({ entityId }: { entityId: string }) {
  return (
    useShop().can('ADMIN') && (
      <Card title="History">
        <Entries filter={{ entityId }} compact />
      </Card>
    )
  );
}
