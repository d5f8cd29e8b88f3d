import type { TypedDocumentNode } from 'urql';

import { graphql } from '../gql';
import type { DecimalMark, ImportPartInput, ImportPreview, ImportResult } from '../gql/graphql';
import { Failure } from '../kit/failure';

/** A kind of file that can be imported. */
export interface Sheet {
  noun: 'products' | 'customers';
  help: string;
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
  help: 'The columns are sku, name, price and stock. A known SKU is updated, and stock is the count on hand.',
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
  help: 'The columns are name, email and phone. A known e-mail address is updated.',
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

export const encodings = { 'utf-8': 'UTF-8', 'utf-16le': 'UTF-16', 'windows-1252': 'Windows-1252 (older Excel)' };

export async function readText(file: File, encoding: string): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure({
      field: 'encoding',
      message: 'The file is not text in this encoding. Choose another, or save it as CSV UTF-8.',
    });
  }
}
