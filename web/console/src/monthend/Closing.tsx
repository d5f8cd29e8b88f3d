import { SendForm } from '../attempts/senders';
import { DiscrepancyNotice } from '../discrepancies/Discrepancies';
import { graphql } from '../gql';
import { monthBefore } from '../kit/calendar';
import { DialogButton } from '../kit/Dialog';
import { mistake } from '../kit/failure';
import { Check, Field } from '../kit/fields';
import { dayName } from '../kit/formats';
import { Card } from '../kit/parts';
import { t } from '../language';
import { useShop } from '../session/shop';

const closeBooks = graphql(`
  mutation BooksClose($through: Date!) {
    booksClose(through: $through) {
      booksClosedThrough
    }
  }
`);

export function Closing() {
  const { tenant, can } = useShop();
  const closed = tenant.booksClosedThrough;
  return (
    <Card
      title={t('Closing')}
      actions={
        <DialogButton label={t('Close the books')} offered={can('OWNER')}>
          {(finish) => <Confirmation finish={finish} />}
        </DialogButton>
      }
    >
      <p role="status">
        <b>
          {closed ? t('The books are closed through {day}.', { day: dayName(closed) }) : t('No day is closed yet.')}
        </b>
      </p>
      <p>
        {t('The figures of closed days never change again, in reports or in the journal.')}{' '}
        {!can('OWNER') && t('Only an owner can close the books.')}
      </p>
    </Card>
  );
}

function Confirmation({ finish }: { finish: () => void }) {
  const { tenant, today } = useShop();
  const lastMonthsEnd = monthBefore(today()).to;
  return (
    <SendForm
      mutation={closeBooks}
      submit={t('Close the books')}
      cancel={t('Not now')}
      danger
      onSubmit={(form, send) => {
        // Otherwise a second Enter on the button that opens this would close the books.
        if (!form.checked('understood')) throw mistake(t('Tick this to go on.'), 'understood');
        return send({ through: form.text('through') });
      }}
      onEnd={finish}
      onCancel={finish}
    >
      <Field
        label={t('Last day to close')}
        name="through"
        type="date"
        required
        defaultValue={lastMonthsEnd > (tenant.booksClosedThrough ?? '') ? lastMonthsEnd : ''}
        hint={t('Every day before it is closed too.')}
      />
      <p className="notice warning">
        <b>{t('This cannot be undone.')}</b>
      </p>
      <ul className="points">
        <li>
          {t('A later change to an order of these days, such as a refund, is booked on the day that it happens.')}
        </li>
        <li>{t('An order or a payment that is dated in these days is refused.')}</li>
        <li>{t('The time zone stays {zone} for good.', { zone: tenant.timeZone })}</li>
      </ul>
      <DiscrepancyNotice />
      <Check label={t('I understand that closed days cannot be opened again')} name="understood" />
    </SendForm>
  );
}
