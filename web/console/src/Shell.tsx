import { lazy, Suspense } from 'react';
import { NavLink, Route, Routes } from 'react-router';

import { AllNotices } from './attempts/Notices';
import { AuditLog } from './audit/AuditLog';
import { CustomerPage } from './customers/CustomerPage';
import { Customers } from './customers/Customers';
import { Discrepancies } from './discrepancies/Discrepancies';
import { ImportPage } from './imports/ImportPage';
import { customerSheet, orderSheet, productSheet } from './imports/sheets';
import { CrashBarrier } from './kit/CrashBarrier';
import { useKeptFocus } from './kit/focus';
import { Loading, NoSuchPage } from './kit/states';
import { useVisit } from './kit/visit';
import { t } from './language';
import { ListingPage } from './listings/ListingPage';
import { Listings } from './listings/Listings';
import { NewListing } from './listings/NewListing';
import { MonthEnd } from './monthend/MonthEnd';
import { NewOrder } from './orders/NewOrder';
import { OrderPage } from './orders/OrderPage';
import { Orders } from './orders/Orders';
import { ProductPage } from './products/ProductPage';
import { Products } from './products/Products';
import { AccountMenu } from './session/AccountMenu';
import { product } from './session/Doorway';
import { useShop } from './session/shop';
import { ShopName } from './session/ShopList';
import { Settings } from './settings/Settings';
import { LoadStatement } from './statements/LoadStatement';
import { StatementPage } from './statements/StatementPage';

// The chart library is half of the code, and only this page needs it.
const Overview = lazy(() => import('./overview/Overview'));

export function Shell() {
  const { tenant, can } = useShop();
  const visit = useVisit();
  useKeptFocus();
  return (
    <div className={tenant.testMode ? 'shell test' : 'shell'}>
      <button className="skip" onClick={() => document.querySelector('main')?.focus()}>
        {t('Skip to content')}
      </button>
      <header className="sidebar">
        <div className="identity">
          <p className="brand">{product}</p>
          <ShopName name={tenant.name} testMode={tenant.testMode} />
        </div>
        <nav aria-label={t('Main')}>
          <NavLink to="/" end>
            {t('Overview')}
          </NavLink>
          <NavLink to="/orders">{t('Orders')}</NavLink>
          <NavLink to="/products">{t('Products')}</NavLink>
          <NavLink to="/listings">{t('Listings')}</NavLink>
          <NavLink to="/customers">{t('Customers')}</NavLink>
          {can('ADMIN') && <NavLink to="/month-end">{t('Month end')}</NavLink>}
          {can('ADMIN') && <NavLink to="/audit">{t('Audit log')}</NavLink>}
          <NavLink to="/settings">{t('Settings')}</NavLink>
          <a href={`/graphiql?tenant=${tenant.slug}`}>{t('GraphiQL')}</a>
        </nav>
        <AccountMenu />
      </header>
      <main tabIndex={-1}>
        <AllNotices />
        <CrashBarrier key={visit}>
          <Suspense fallback={<Loading />}>
            <Routes>
              <Route index element={<Overview />} />
              <Route path="orders" element={<Orders />} />
              <Route path="orders/new" element={<NewOrder />} />
              <Route path="orders/:id" element={<OrderPage />} />
              <Route path="discrepancies" element={<Discrepancies />} />
              <Route path="products" element={<Products />} />
              <Route path="products/:id" element={<ProductPage />} />
              <Route path="listings" element={<Listings />} />
              <Route path="listings/:id" element={<ListingPage />} />
              <Route path="customers" element={<Customers />} />
              <Route path="customers/:id" element={<CustomerPage />} />
              {can('ADMIN') && (
                <>
                  <Route path="products/import" element={<ImportPage key="products" sheet={productSheet} />} />
                  <Route path="customers/import" element={<ImportPage key="customers" sheet={customerSheet} />} />
                  <Route path="orders/import" element={<ImportPage key="orders" sheet={orderSheet} />} />
                  <Route path="listings/new" element={<NewListing />} />
                  <Route path="month-end/*" element={<MonthEnd />} />
                  <Route path="month-end/statements/new" element={<LoadStatement />} />
                  <Route path="month-end/statements/:id" element={<StatementPage />} />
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
