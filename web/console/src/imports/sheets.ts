import type { TypedDocumentNode } from 'urql';

import { graphql } from '../gql';
import type { ImportResult } from '../gql/graphql';
import { t } from '../language';
import type { Verdict } from './check';

/** A kind of file that can be imported. */
export interface Sheet {
  noun: 'products' | 'customers' | 'orders';
  title: string;
  help: string;
  listLabel: string;
  preview: TypedDocumentNode<{ preview: Verdict }, { csv: string }>;
  send: TypedDocumentNode<{ result: ImportResult }, { csv: string }>;
}

graphql(`
  fragment Preview on ImportPreview {
    result {
      created
      updated
      unchanged
    }
    problems {
      line
      column
      message
      reason
      details
    }
    notes {
      count
      leftOut
      first {
        line
        column
        message
        reason
        details
      }
    }
  }
`);

export const productSheet: Sheet = {
  noun: 'products',
  title: t('Import products'),
  help: t(
    'Choose an export from Shopify, WooCommerce or another system, or a sheet of your own. A known SKU is updated, and stock is the count on hand.',
  ),
  listLabel: t('See the products'),
  preview: graphql(`
    query ProductsImportPreview($csv: String!) {
      preview: productsImportPreview(csv: $csv) {
        ...Preview
      }
    }
  `),
  send: graphql(`
    mutation ProductsImport($csv: String!) {
      result: productsImport(csv: $csv) {
        created
        updated
        unchanged
      }
    }
  `),
};

export const customerSheet: Sheet = {
  noun: 'customers',
  title: t('Import customers'),
  help: t(
    'Choose an export from another system, or a sheet with names, e-mail addresses or phone numbers. A known customer is updated.',
  ),
  listLabel: t('See the customers'),
  preview: graphql(`
    query CustomersImportPreview($csv: String!) {
      preview: customersImportPreview(csv: $csv) {
        ...Preview
      }
    }
  `),
  send: graphql(`
    mutation CustomersImport($csv: String!) {
      result: customersImport(csv: $csv) {
        created
        updated
        unchanged
      }
    }
  `),
};

export const orderSheet: Sheet = {
  noun: 'orders',
  title: t('Import past orders'),
  help: t(
    'Past orders count in reports. They take no stock, and send no webhook or mail. Import products and customers first.',
  ),
  listLabel: t('See the orders'),
  preview: graphql(`
    query OrdersImportPreview($csv: String!) {
      preview: ordersImportPreview(csv: $csv) {
        ...Preview
      }
    }
  `),
  send: graphql(`
    mutation OrdersImport($csv: String!) {
      result: ordersImport(csv: $csv) {
        created
        updated
        unchanged
      }
    }
  `),
};
