import { Link } from 'react-router';

import type { OrderStatus } from '../gql/graphql';
import { useDays, useFilter } from '../kit/data';
import { DayField, Search } from '../kit/fields';
import { Check, Select } from '../kit/Form';
import { words } from '../kit/formats';
import { Card, ExportButton, Page } from '../kit/parts';
import { useShop } from '../session/shop';
import { OrderList } from './OrderList';
import { ProjectSelect } from './ProjectSelect';

const statuses: OrderStatus[] = ['PENDING', 'PAID', 'SHIPPED', 'COMPLETED', 'CANCELLED'];

export function Orders() {
  const { can } = useShop();
  const [search, setSearch] = useFilter('search');
  const [status, setStatus] = useFilter('status');
  const [projectId, setProject] = useFilter('projectId');
  const [needsAttention, setNeedsAttention] = useFilter('needsAttention');
  const { days, instants, setFrom, setTo } = useDays();
  const parameters = { ...days, search, status, projectId, needsAttention };
  const filter = {
    ...instants,
    search: search || null,
    status: status ? statuses.filter((each) => each === status) : null,
    projectId: projectId || null,
    needsAttention: needsAttention ? true : null,
  };
  return (
    <Page
      title="Orders"
      actions={
        <>
          {can('ADMIN') && <ExportButton file="payments.csv" label="Export payments" parameters={days} />}
          <ExportButton file="orders.csv" parameters={parameters} />
          <Link to="new" className="button primary">
            New order
          </Link>
        </>
      }
    >
      <Card>
        <div className="filters">
          <Search label="Search" value={search} onSearch={setSearch} />
          <Select label="Status" value={status} onChange={({ target }) => setStatus(target.value)}>
            <option value="">Any</option>
            {statuses.map((each) => (
              <option key={each} value={each}>
                {words(each)}
              </option>
            ))}
          </Select>
          <ProjectSelect none="Any" value={projectId} onChange={({ target }) => setProject(target.value)} />
          <DayField label="From" value={days.from} onDay={setFrom} />
          <DayField label="To" value={days.to} onDay={setTo} />
          <Check
            label="Needs attention"
            checked={needsAttention !== ''}
            onChange={({ target }) => setNeedsAttention(target.checked ? 'true' : '')}
          />
        </div>
        <OrderList
          filter={filter}
          empty={Object.values(parameters).some(Boolean) ? 'No order matches.' : 'There are no orders yet.'}
        />
      </Card>
    </Page>
  );
}
