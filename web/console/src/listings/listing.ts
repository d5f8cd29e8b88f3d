import { graphql } from '../gql';
import type { ListingQuery } from '../gql/graphql';
import { found } from '../kit/failure';
import { useShop } from '../session/shop';

graphql(`
  fragment Listed on Product {
    id
    sku
    name
    price
  }
`);

export const listingQuery = graphql(`
  query Listing($id: ID!) {
    listing(id: $id) {
      id
      title
      handle
      description
      tags
      options
      published
      createdAt
      images {
        id
        url
        alt
      }
      variants {
        ...Listed
        optionValues
        stock
        archived
        weightGrams
        requiresShipping
        taxRateId
        taxRate {
          archived
        }
      }
    }
  }
`);

export const updateListing = graphql(`
  mutation ListingUpdate($id: ID!, $input: ListingUpdateInput!) {
    listingUpdate(id: $id, input: $input) {
      id
    }
  }
`);

export type Listing = NonNullable<ListingQuery['listing']>;

/** Returns a function that asks for the listing as it is now, which is where an edit starts. */
export function useFreshListing(id: string): () => Promise<Listing> {
  const { ask } = useShop();
  return async () => found((await ask(listingQuery, { id })).listing);
}
