import { Link } from 'react-router';

import type { VouchersQuery } from '../gql/graphql';
import { count, type Formats, percent } from '../kit/formats';
import { Badge, Remarks } from '../kit/parts';
import type { Column } from '../kit/Table';
import { t } from '../language';

type Voucher = VouchersQuery['vouchers']['nodes'][number];

/** In the order in which the server looks for a reason to refuse it. */
function statusOf({ archived, startsAt, endsAt, uses, maxUses }: Voucher): string {
  if (archived) return 'ARCHIVED';
  if (startsAt && Date.now() < Date.parse(startsAt)) return 'SCHEDULED';
  if (endsAt && Date.now() >= Date.parse(endsAt)) return 'EXPIRED';
  return maxUses && uses >= maxUses ? 'USED_UP' : 'ACTIVE';
}

export function voucherColumns({ money, time }: Formats): Column<Voucher>[] {
  return [
    { title: t('Code'), cell: ({ code }) => <code>{code}</code> },
    {
      title: t('It gives'),
      cell: ({ amount, basisPoints, freeShipping, maxDiscount, minSubtotal }) => {
        const off = amount ? money(amount) : basisPoints ? percent(basisPoints) : '';
        return (
          <Remarks
            on={off || t('Only free shipping')}
            remarks={[
              maxDiscount && t('up to {amount}', { amount: money(maxDiscount) }),
              minSubtotal && t('on a subtotal from {amount}', { amount: money(minSubtotal) }),
              off && freeShipping && t('Free shipping too'),
            ]}
          />
        );
      },
    },
    {
      title: t('Uses'),
      cell: ({ code, uses, maxUses: most, maxUsesPerCustomer: each }) => (
        <Remarks
          on={
            <Link to={`/orders?search=${encodeURIComponent(code)}`}>
              {most ? t('{uses, number} of {most, number}', { uses, most }) : count(uses)}
            </Link>
          }
          remarks={[each && t('{each, number} for each customer', { each })]}
        />
      ),
    },
    {
      title: t('Status'),
      cell: (voucher) => (
        <Remarks
          on={<Badge status={statusOf(voucher)} />}
          remarks={[
            voucher.startsAt && t('from {time}', { time: time(voucher.startsAt) }),
            voucher.endsAt && t('until {time}', { time: time(Date.parse(voucher.endsAt) - 1) }),
          ]}
        />
      ),
    },
  ];
}
