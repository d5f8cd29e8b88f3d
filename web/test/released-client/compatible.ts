// Nothing here runs. `npm run typecheck` fails if the client would break a program written against a released one.
import type * as apollo from '../../client/apollo.js';
import type * as client from '../../client/index.js';
import type manifest from '../../client/package.json';
import type * as urql from '../../client/urql.js';
import type * as apollo1 from './api-1/apollo.js';
import type * as client1 from './api-1/index.js';
import type * as urql1 from './api-1/urql.js';
import type * as apollo2 from './api-2/apollo.js';
import type * as client2 from './api-2/index.js';
import type * as urql2 from './api-2/urql.js';

/** Compiles only if every `Value` can be used as a `Wanted`. */
type Fits<Value extends Wanted, Wanted> = Value;

/** What each export takes. A function that loses a parameter is still assignable, but calls that pass it break. */
type Arguments<Module> = {
  [Name in keyof Module]: Module[Name] extends (...given: infer Given) => unknown
    ? Given
    : Module[Name] extends new (...given: infer Given) => unknown
      ? Given
      : never;
};

export type Api1 = [
  Fits<'.' | './apollo' | './urql', keyof typeof manifest.exports>,

  Fits<typeof client, typeof client1>,
  Fits<typeof apollo, typeof apollo1>,
  Fits<typeof urql, typeof urql1>,
  Fits<Arguments<typeof client1>, Pick<Arguments<typeof client>, keyof typeof client1>>,
  Fits<Arguments<typeof urql1>, Pick<Arguments<typeof urql>, keyof typeof urql1>>,

  // A program both builds and reads these, so they must fit both ways. Assignability overlooks a lost optional field.
  Fits<client1.SigningKey, client.SigningKey>,
  Fits<client.SigningKey, client1.SigningKey>,
  Fits<client1.SigningOptions, client.SigningOptions>,
  Fits<client.SigningOptions, client1.SigningOptions>,
  Fits<keyof client1.SigningOptions, keyof client.SigningOptions>,

  // An event comes from the server, so it may gain fields.
  Fits<client.WebhookEvent, client1.WebhookEvent>,
];

export type Api2 = [
  Fits<typeof client, typeof client2>,
  Fits<typeof apollo, typeof apollo2>,
  Fits<typeof urql, typeof urql2>,
  Fits<Arguments<typeof client2>, Pick<Arguments<typeof client>, keyof typeof client2>>,

  Fits<keyof client2.SigningOptions, keyof client.SigningOptions>,
  Fits<client2.StorefrontOptions, client.StorefrontOptions>,
  Fits<client.StorefrontOptions, client2.StorefrontOptions>,
  Fits<keyof client2.StorefrontOptions, keyof client.StorefrontOptions>,
  Fits<client.WebhookEvent, client2.WebhookEvent>,
];
