import { lazy, Suspense, useEffect, useState } from 'react';
import { NavigationType, NavLink, Route, Routes, useLocation, useNavigationType } from 'react-router';

import { AuditLog } from './audit/AuditLog';
import { CustomerPage } from './customers/CustomerPage';
import { Customers } from './customers/Customers';
import { ImportPage } from './imports/ImportPage';
import { customerSheet, productSheet } from './imports/sheets';
import { CrashBarrier } from './kit/CrashBarrier';
import { Loading, NoSuchPage } from './kit/states';
import { NewOrder } from './orders/NewOrder';
import { OrderPage } from './orders/OrderPage';
import { Orders } from './orders/Orders';
import { ProductPage } from './products/ProductPage';
import { Products } from './products/Products';
import { AccountMenu } from './session/AccountMenu';
import { useShop } from './session/shop';
import { Settings } from './settings/Settings';

// The chart library is half of the code, and only this page needs it.
const Overview = lazy(() => import('./overview/Overview'));

export function Shell() {
  const { tenant, can } = useShop();
  // Following a link starts its page afresh. Changing a filter replaces the URL, and must keep the focus.
  const { key } = useLocation();
  const replaced = useNavigationType() === NavigationType.Replace;
  const [visit, setVisit] = useState(key);
  if (!replaced && visit !== key) setVisit(key);
  useEffect(() => {
    window.scrollTo(0, 0);
  }, [visit]);
  return (
    <div className="shell">
      <a className="skip" href="#content">
        Skip to content
      </a>
      <aside className="sidebar">
        <p className="brand">Niaga {tenant.testMode && <span className="badge warning">Test mode</span>}</p>
        <nav aria-label="Main">
          <NavLink to="/" end>
            Overview
          </NavLink>
          <NavLink to="/orders">Orders</NavLink>
          <NavLink to="/products">Products</NavLink>
          <NavLink to="/customers">Customers</NavLink>
          {can('ADMIN') && <NavLink to="/audit">Audit log</NavLink>}
          <NavLink to="/settings">Settings</NavLink>
          <a href="/graphiql">GraphiQL</a>
        </nav>
        <AccountMenu />
      </aside>
      <main id="content" tabIndex={-1}>
        <CrashBarrier key={visit}>
          <Suspense fallback={<Loading />}>
            <Routes>
              <Route index element={<Overview />} />
              <Route path="orders" element={<Orders />} />
              <Route path="orders/new" element={<NewOrder />} />
              <Route path="orders/:id" element={<OrderPage />} />
              <Route path="products" element={<Products />} />
              <Route path="products/:id" element={<ProductPage />} />
              <Route path="customers" element={<Customers />} />
              <Route path="customers/:id" element={<CustomerPage />} />
              {can('ADMIN') && (
                <>
                  <Route path="products/import" element={<ImportPage key="products" sheet={productSheet} />} />
                  <Route path="customers/import" element={<ImportPage key="customers" sheet={customerSheet} />} />
                  <Route path="audit" element={<AuditLog />} />
                </>
              )}
              <Route path="settings/*" element={<Settings />} />
              <Route path="*" element={<NoSuchPage />} />
            </Routes>
          </Suspense>
        </CrashBarrier>
      </main>
    </div>
  );
}
