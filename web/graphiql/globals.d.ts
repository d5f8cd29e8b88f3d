// What the library bundles in index.html put on the window, or look for there.
interface Window {
  React: typeof import('react');
  ReactDOM: typeof import('react-dom/client');
  graphqlSse: typeof import('graphql-sse');
  GraphiQL: typeof import('graphiql').GraphiQL;
  __webpack_nonce__?: string;
}
