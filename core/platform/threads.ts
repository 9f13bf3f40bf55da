import { createRequire } from 'node:module';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/**
 * Starts a `*-worker.ts` of core, named as in `format/log/tree-worker`. The caller may be a bundle, a built file or, under the
 * test runner, TypeScript, so the built worker is found through package.json's `imports`.
 */
export function startWorker(name: string, options: WorkerOptions = {}): Worker {
  return new Worker(createRequire(import.meta.url).resolve(`#core/${name}.js`), { execArgv: [], ...options });
}
