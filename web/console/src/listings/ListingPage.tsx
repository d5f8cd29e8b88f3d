import { Link, useNavigate, useParams } from 'react-router';

import { EditButton } from '../attempts/EditButton';
import { FormButton, SendButton } from '../attempts/senders';
import { History } from '../audit/History';
import { graphql } from '../gql';
import { useData } from '../kit/data';
import { Badge, Card, Facts, OutsideLink, Page } from '../kit/parts';
import { Await, Empty } from '../kit/states';
import { t } from '../language';
import { useShop } from '../session/shop';
import { type Listing, listingQuery, updateListing, useFreshListing } from './listing';
import { ListingFields, tagsIn, type Texts, textsOf } from './ListingFields';
import { Pictures } from './Pictures';
import { Tags } from './Tags';
import { Variants } from './Variants';

const deleteListing = graphql(`
  mutation ListingDelete($id: ID!) {
    listingDelete(id: $id)
  }
`);

export function ListingPage() {
  const { id = '' } = useParams();
  const { can, time, tenant } = useShop();
  return (
    <Await query={useData(listingQuery, { id })}>
      {({ listing }) =>
        listing ? (
          <Page
            title={listing.title}
            beside={<Badge status={listing.published ? 'PUBLISHED' : 'UNPUBLISHED'} />}
            actions={
              <>
                {listing.published && tenant.storefront && (
                  <OutsideLink
                    label={t('Open its page')}
                    href={`${tenant.storefrontUrl}listings/${encodeURIComponent(listing.handle)}`}
                  />
                )}
                {can('ADMIN') && <Actions listing={listing} />}
              </>
            }
          >
            {listing.published && !tenant.storefront && (
              <p className="notice">
                {t('Buyers cannot see this while the storefront is off.')}{' '}
                {can('OWNER') && <Link to="/settings/storefront">{t('Storefront')}</Link>}
              </p>
            )}
            <div className="with-aside aside-first">
              <div className="stack">
                <Pictures listing={listing} />
                <Variants listing={listing} />
                <History entityId={id} />
              </div>
              <Card title={t('Details')}>
                {listing.description && <p className="lines">{listing.description}</p>}
                <Facts
                  facts={{
                    [t('Handle')]: <code>{listing.handle}</code>,
                    [t('Options')]: listing.options.length > 0 && listing.options.join(' / '),
                    [t('Tags')]: listing.tags.length > 0 && <Tags tags={listing.tags} />,
                    [t('Added')]: time(listing.createdAt),
                  }}
                />
              </Card>
            </div>
          </Page>
        ) : (
          <Empty>{t('This shop has no such listing.')}</Empty>
        )
      }
    </Await>
  );
}

function Actions({ listing: { id, published } }: { listing: Listing }) {
  const navigate = useNavigate();
  const fresh = useFreshListing(id);
  const load = async (): Promise<Texts> => {
    const { title, handle, description, tags } = await fresh();
    return { title, handle, description: description ?? '', tags: tags.join(', ') };
  };
  return (
    <>
      <FormButton
        label={t('Delete')}
        title={t('Delete this listing')}
        look="danger"
        mutation={deleteListing}
        onSubmit={(_, send) => send({ id }).then(() => navigate('/listings', { replace: true }))}
      >
        <p>{t('Its text and pictures are deleted for good. Its products stay, and can still be ordered.')}</p>
      </FormButton>
      <EditButton
        title={t('Edit this listing')}
        load={load}
        read={textsOf}
        mutation={updateListing}
        variables={({ tags, ...changes }) => ({
          id,
          input: { ...changes, tags: tags === undefined ? undefined : tagsIn(tags) },
        })}
      >
        {(start) => <ListingFields start={start} />}
      </EditButton>
      <SendButton
        label={published ? t('Unpublish') : t('Publish')}
        mutation={updateListing}
        variables={{ id, input: { published: !published } }}
      />
    </>
  );
}
