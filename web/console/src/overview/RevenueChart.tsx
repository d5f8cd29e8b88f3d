import { Bar, BarChart, CartesianGrid, ReferenceLine, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';

import type { Interval, SalesPoint } from '../gql/graphql';
import { Empty } from '../kit/states';
import { locale, t } from '../language';
import { useShop } from '../session/shop';

const axis = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };

export function RevenueChart({ points, interval }: { points: SalesPoint[]; interval: Interval }) {
  const { money, shortMoney } = useShop();
  if (points.every(({ orderCount, revenue }) => orderCount === 0 && revenue === 0))
    return <Empty>{t('No order of this period is paid. Try a longer one.')}</Empty>;

  // A point's date is already the shop's, and parses as midnight in UTC.
  const dates = new Intl.DateTimeFormat(locale, {
    timeZone: 'UTC',
    month: 'short',
    ...(interval === 'MONTH' ? { year: 'numeric' } : { day: 'numeric' }),
  });
  const label = (date: unknown) => dates.format(Date.parse(String(date)));
  return (
    <ResponsiveContainer height={260}>
      <BarChart data={points} title={t('Revenue. Use the arrow keys to read each bar.')}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis dataKey="date" tickFormatter={label} interval="equidistantPreserveStart" minTickGap={24} {...axis} />
        <YAxis tickFormatter={shortMoney} width="auto" {...axis} />
        {points.some(({ revenue }) => revenue < 0) && <ReferenceLine y={0} stroke="var(--muted)" />}
        <Tooltip
          labelFormatter={label}
          formatter={(revenue) => money(Number(revenue))}
          cursor={{ fill: 'var(--accent-wash)' }}
          separator=": "
        />
        <Bar
          dataKey="revenue"
          name={t('Revenue')}
          fill="var(--accent)"
          radius={[3, 3, 0, 0]}
          maxBarSize={48}
          isAnimationActive={false}
        />
      </BarChart>
    </ResponsiveContainer>
  );
}
