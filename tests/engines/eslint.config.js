// `npm run lint` runs this from the top of the project.
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ['src/web/**/*.{ts,tsx}'] })),
  { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  {
    files: ['src/web/*/**/*.{js,ts,tsx}'],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names and text must reach the page only as text nodes.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
      'no-restricted-syntax': ['error', 'JSXAttribute[name.name="dangerouslySetInnerHTML"]'],
    },
  },
  {
    files: ['packaging/npm/**/*.js'],
    languageOptions: { globals: globals['shared-node-browser'] },
  },
  {
    files: ['packaging/npm/src/{command,node_*}.js', 'src/web/*.js', 'tests/ports/**/*.js'],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  { files: ['tests/engines/web/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['tests/engines/*.js'], languageOptions: { globals: globals.node } },
];
