import { t, term } from '../language';
import { homeOf, type Membership } from './shop';

export function ShopName({ name, testMode }: { name: string; testMode: boolean }) {
  return (
    <span>
      {name} {testMode && <span className="badge warning">{t('Test shop')}</span>}
    </span>
  );
}

/** Plain links, so that a shop opens only when it is asked for, and with nothing left of the one before. */
export function ShopList({ memberships, page = '' }: { memberships: Membership[]; page?: string }) {
  return (
    <ul className="shops">
      {memberships.map(({ role, tenant: { slug, name, testMode } }) => (
        <li key={slug}>
          <a href={homeOf(slug) + page}>
            <ShopName name={name} testMode={testMode} />
            <small className="below">
              {slug} · {term('role', role)}
            </small>
          </a>
        </li>
      ))}
    </ul>
  );
}
