import { NavLink, Route, Routes } from 'react-router';

import { Page } from '../kit/parts';
import { NoSuchPage } from '../kit/states';
import { t } from '../language';
import { Statements } from '../statements/Statements';
import { Accounts } from './Accounts';
import { Books } from './Books';

export function MonthEnd() {
  return (
    <Page title={t('Month end')}>
      <nav className="tabs" aria-label={t('Month end')}>
        <NavLink to="/month-end" end>
          {t('Books')}
        </NavLink>
        <NavLink to="/month-end/statements">{t('Statements')}</NavLink>
        <NavLink to="/month-end/accounts">{t('Account codes')}</NavLink>
      </nav>
      <Routes>
        <Route index element={<Books />} />
        <Route path="statements" element={<Statements />} />
        <Route path="accounts" element={<Accounts />} />
        <Route path="*" element={<NoSuchPage />} />
      </Routes>
    </Page>
  );
}
