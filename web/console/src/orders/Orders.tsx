import { Link } from 'react-router';

import type { OrderStatus } from '../gql/graphql';
import { useDays, useFilter } from '../kit/address';
import { CheckFilter, ChoiceFilter, DayFilters, Search } from '../kit/filters';
import { Card, ExportButton, Page } from '../kit/parts';
import { t, term } from '../language';
import { useShop } from '../session/shop';
import { OrderList } from './OrderList';
import { ProjectSelect } from './ProjectSelect';

const statuses: OrderStatus[] = ['PENDING', 'PAID', 'SHIPPED', 'COMPLETED', 'CANCELLED'];

export function Orders() {
  const { can } = useShop();
  const [search, setSearch] = useFilter('search');
  const [status] = useFilter('status');
  const [projectId, setProject] = useFilter('projectId');
  const [needsAttention] = useFilter('needsAttention');
  const [readyToShip] = useFilter('readyToShip');
  const [cashToCollect] = useFilter('cashToCollect');
  const { days, instants } = useDays();
  const parameters = { ...days, search, status, projectId, needsAttention, readyToShip, cashToCollect };
  const filter = {
    ...instants,
    search: search || null,
    status: status ? statuses.filter((each) => each === status) : null,
    projectId: projectId || null,
    needsAttention: needsAttention ? true : null,
    readyToShip: readyToShip ? true : null,
    cashToCollect: cashToCollect ? true : null,
  };
  return (
    <Page
      title={t('Orders')}
      actions={
        <>
          {can('ADMIN') && <ExportButton file="payments.csv" label={t('Export payments')} parameters={days} />}
          <ExportButton file="orders.csv" parameters={parameters} />
          {can('ADMIN') && (
            <Link to="import" className="button">
              {t('Import')}
            </Link>
          )}
          <Link to="new" className="button primary">
            {t('New order')}
          </Link>
        </>
      }
    >
      <Card>
        <div className="filters">
          <Search value={search} onSearch={setSearch} />
          <ChoiceFilter
            label={t('Status')}
            name="status"
            options={statuses.map((each) => [each, term('status', each)])}
          />
          <ProjectSelect none={t('Any')} value={projectId} onValue={setProject} />
          <DayFilters />
          <CheckFilter label={t('Needs attention')} name="needsAttention" />
          <CheckFilter label={t('Ready to ship')} name="readyToShip" />
          <CheckFilter label={t('Cash to collect')} name="cashToCollect" />
        </div>
        <OrderList
          filter={filter}
          empty={Object.values(parameters).some(Boolean) ? t('No order matches.') : t('There are no orders yet.')}
        />
      </Card>
    </Page>
  );
}
