import { builtinModules } from 'node:module';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './tooling/layers.mjs';

const forbid = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] });

const network = {
  regex: '^(node:)?(https?|http2|net|tls|dgram|dns)(/|$)',
  message: 'Tieout never touches the network.',
};
const electron = { regex: '^electron(/|$)', message: 'Only the desktop shell loads Electron.' };
const react = { regex: '^react(-dom)?(/|$)', message: 'React belongs to renderer/.' };
const node = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This code must run without Node.' };
const rendererCode = { regex: '/renderer/', message: 'Imports point toward core/.' };

/** The parts of core/ that the renderer may run. They import values only from each other. */
const portableCore = {
  regex: '/core/(?!(\\w+/)+portable/)',
  allowTypeImports: true,
  message: 'The renderer imports only types from core/, and code from its portable/ folders.',
};

export default ts.config(
  { ignores: ['dist', 'release', '.cache', 'test/fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{core,main,renderer,resources}/**/*.{ts,tsx,cts}'],
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'no-restricted-globals': ['error', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'fetch'],
    },
  },
  {
    files: ['{core,main}/**/*.ts'],
    ignores: ['core/platform/file-system.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          'ImportSpecifier[imported.name=/^(rename|realpath)(Sync)?$/]',
          'CallExpression[callee.name=/^mkdir(Sync)?$/] Property[key.name="recursive"]',
        ].map((selector) => ({ selector, message: 'This fails on Windows; use core/platform/file-system.ts.' })),
      ],
    },
  },
  {
    files: ['core/**'],
    plugins: { tieout: { rules: { layers } } },
    rules: { 'tieout/layers': 'error', ...forbid(network, electron, react) },
  },
  {
    files: ['core/**/portable/**'],
    rules: forbid(node, electron, react, {
      regex: '^\\.\\./(?!\\.\\./\\w+/portable/)',
      allowTypeImports: true,
      message: 'A portable/ folder imports only types from the rest of core/.',
    }),
  },
  { files: ['main/**'], rules: forbid(network, react, rendererCode) },
  { files: ['main/cli/**', 'main/engine/**'], rules: forbid(network, electron, react, rendererCode) },
  {
    files: ['renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      ...forbid(node, electron, portableCore, {
        regex: '/main/',
        allowTypeImports: true,
        message: 'The renderer imports only types from main/.',
      }),
    },
  },
);
