import type { TypedDocumentNode } from 'urql';

import { graphql } from '../gql';
import type { DecimalMark, ImportPartInput, ImportPreview, ImportResult } from '../gql/graphql';
import { t } from '../language';

/** A kind of file that can be imported. */
export interface Sheet {
  noun: 'products' | 'customers';
  title: string;
  help: string;
  listLabel: string;
  preview: TypedDocumentNode<
    { preview: ImportPreview },
    { csv: string; decimalMark?: DecimalMark | null; part: ImportPartInput | null }
  >;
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
    ignoredColumns
    batches
    part {
      headerLine
      unfinishedLine
      decimalMarks
      keys {
        line
        column
        value
      }
    }
  }
`);

export const productSheet: Sheet = {
  noun: 'products',
  title: t('Import products'),
  help: t(
    'The columns are sku, name, price, stock, barcode, weight_grams and compare_at_price. A known SKU is updated, and stock is the count on hand.',
  ),
  listLabel: t('See the products'),
  preview: graphql(`
    query ProductsImportPreview($csv: String!, $decimalMark: DecimalMark, $part: ImportPartInput) {
      preview: productsImportPreview(csv: $csv, decimalMark: $decimalMark, part: $part) {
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
  help: t('The columns are name, email and phone. A known e-mail address is updated.'),
  listLabel: t('See the customers'),
  preview: graphql(`
    query CustomersImportPreview($csv: String!, $part: ImportPartInput) {
      preview: customersImportPreview(csv: $csv, part: $part) {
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
