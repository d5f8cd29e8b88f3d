import { NavLink, Route, Routes } from 'react-router';

import { Page } from '../kit/parts';
import { NoSuchPage } from '../kit/states';
import { useShop } from '../session/shop';
import { ApiKeys } from './ApiKeys';
import { Channels } from './Channels';
import { Members } from './Members';
import { Projects } from './Projects';
import { ShopDetails } from './ShopDetails';
import { Webhooks } from './Webhooks';

const tabs = [
  { path: '', label: 'Shop', role: 'MEMBER', element: <ShopDetails /> },
  { path: 'members', label: 'Members', role: 'MEMBER', element: <Members /> },
  { path: 'projects', label: 'Projects', role: 'ADMIN', element: <Projects /> },
  { path: 'keys', label: 'API keys', role: 'ADMIN', element: <ApiKeys /> },
  { path: 'channels', label: 'Payment channels', role: 'ADMIN', element: <Channels /> },
  { path: 'webhooks', label: 'Webhooks', role: 'ADMIN', element: <Webhooks /> },
] as const;

export function Settings() {
  const { can } = useShop();
  const offered = tabs.filter(({ role }) => can(role));
  return (
    <Page title="Settings">
      <nav className="tabs" aria-label="Settings">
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
