// The linter's rule for core/: each layer imports only those listed for it, types and dynamic imports included.
import { dirname, relative, resolve, sep } from 'node:path';
import { root } from './outputs.mjs';

const VERIFIER = ['platform', 'format', 'sources', 'verifier'];
const MAY_IMPORT = {
  platform: VERIFIER.slice(0, 1),
  format: VERIFIER.slice(0, 2),
  sources: VERIFIER.slice(0, 3),
  verifier: VERIFIER,
  author: [...VERIFIER, 'author'],
  audit: [...VERIFIER, 'audit'],
  'index.ts': [...VERIFIER, 'author', 'audit'],
};

const layerOf = (path) => relative(resolve(root, 'core'), path).split(sep)[0];

export const layers = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const own = layerOf(context.filename);
    const allowed = MAY_IMPORT[own];
    if (!allowed) return { Program: (node) => context.report({ node, message: `core/${own} is not a layer.` }) };
    const check = (node) => {
      const specifier = node.source?.value;
      if (typeof specifier !== 'string' || !specifier.startsWith('.')) return;
      if (allowed.includes(layerOf(resolve(dirname(context.filename), specifier)))) return;
      context.report({ node, message: `core/${own} imports only ${allowed.join(', ')}.` });
    };
    return { 'ImportDeclaration, ImportExpression, TSImportType, ExportNamedDeclaration, ExportAllDeclaration': check };
  },
};
