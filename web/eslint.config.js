import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const generated = globalIgnores(['dist', 'client/types', 'console/src/gql']);
const hooks = { ...reactHooks.configs['recommended-latest'], files: ['console/**'] };

const markup = 'JSXAttribute[name.name="dangerouslySetInnerHTML"]';

// A screen gets numbers, forms, mutations and words right by using the shared parts, so it may use nothing else.
const screens = {
  files: ['console/src/**'],
  ignores: ['console/src/{kit,attempts,session}/**'],
  rules: {
    'no-restricted-syntax': /** @type {import('eslint').Linter.RuleEntry} */ ([
      'error',
      markup,
      {
        selector: 'JSXOpeningElement[name.name=/^(form|input|select|textarea)$/]:not(:has(Literal[value="hidden"]))',
        message: 'Use the fields and forms of the kit.',
      },
      { selector: 'ImportSpecifier[imported.name=/^use(Client|Mutation)$/]', message: 'Use attempts/senders.' },
      {
        selector:
          'JSXText[value=/[a-z]/i], JSXAttribute[name.name=/^(aria-)?(label|title|hint|empty|submit|placeholder)$/] > Literal[value=/[a-z]/i], Property[key.name=/^(title|label)$/] > Literal[value=/[a-z]/i]',
        message: 'Translate it with t().',
      },
      {
        selector: 'CallExpression[callee.property.name="toLocaleString"][arguments.length=0]',
        message: 'Use kit/formats.',
      },
    ]),
  },
};

const everywhere = defineConfig({
  languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  rules: {
    eqeqeq: 'error',
    'no-undef': 'off', // tsc checks names, and knows the globals of browsers and of Node
    'no-restricted-properties': [
      'error',
      ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
        property,
        message: "Use textContent, so that users' text stays text.",
      })),
    ],
    'no-restricted-syntax': ['error', markup],
    '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    '@typescript-eslint/no-floating-promises': [
      'error',
      { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: ['describe', 'it'] }] },
    ],
  },
});

export default defineConfig(
  generated,
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  hooks,
  everywhere,
  screens,
);
