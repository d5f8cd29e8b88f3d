import { NavLink, Route, Routes } from 'react-router';

import { Page } from '../kit/parts';
import { NoSuchPage } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import { ApiKeys } from './ApiKeys';
import { Channels } from './Channels';
import { Members } from './Members';
import { Projects } from './Projects';
import { ShippingMethods } from './ShippingMethods';
import { ShopDetails } from './ShopDetails';
import { Storefront } from './Storefront';
import { TaxRates } from './TaxRates';
import { Vouchers } from './Vouchers';
import { Webhooks } from './Webhooks';

const tabs = [
  { path: '', label: t('Shop'), role: 'MEMBER', element: <ShopDetails /> },
  { path: 'storefront', label: t('Storefront'), role: 'OWNER', element: <Storefront /> },
  { path: 'members', label: t('Members'), role: 'MEMBER', element: <Members /> },
  { path: 'tax', label: t('Tax rates'), role: 'MEMBER', element: <TaxRates /> },
  { path: 'shipping', label: t('Shipping methods'), role: 'MEMBER', element: <ShippingMethods /> },
  { path: 'vouchers', label: t('Vouchers'), role: 'ADMIN', element: <Vouchers /> },
  { path: 'projects', label: t('Projects'), role: 'ADMIN', element: <Projects /> },
  { path: 'keys', label: t('API keys'), role: 'ADMIN', element: <ApiKeys /> },
  { path: 'channels', label: t('Payment channels'), role: 'ADMIN', element: <Channels /> },
  { path: 'webhooks', label: t('Webhooks'), role: 'ADMIN', element: <Webhooks /> },
] as const;

export function Settings() {
  const { can } = useShop();
  const offered = tabs.filter(({ role }) => can(role));
  return (
    <Page title={t('Settings')}>
      <nav className="tabs" aria-label={t('Settings')}>
        {offered.map(({ path, label }) => (
          <NavLink key={path} to={path ? `/settings/${path}` : '/settings'} end>
            {label}
          </NavLink>
        ))}
      </nav>
      <Routes>
        {offered.map(({ path, element }) => (
          <Route key={path} path={path} element={element} />
        ))}
        <Route path="*" element={<NoSuchPage />} />
      </Routes>
    </Page>
  );
}
